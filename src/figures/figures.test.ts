import { describe, expect, it } from 'vitest';
import { axisOf, linspace } from '../numerics/grid.ts';
import { scaleFor, SHADES, shadesOf } from './colour.ts';
import { cutFigure } from './cut.ts';
import { residualFigure } from './fit.ts';
import { formatMeasured } from './format.ts';
import { formatNumber } from '../numerics/format.ts';
import { fieldImage, zoomWithin } from './phase-space.ts';
import { paint, valueAt } from './raster.ts';
import { ticksOf } from './ticks.ts';

const grid = { extent: 2, size: 5 };
const axis = linspace(-2, 2, 5);
const fieldOf = (f) => Float64Array.from({ length: 25 }, (_, i) => f(axis[i % 5], axis[Math.floor(i / 5)]));

function painted(field, window = [-2, 2], style = 'smooth') {
  const pixels = new Uint32Array(81);
  const image = { ...fieldImage(field, grid, { palette: 'wigner', limit: 1 }, 'W'), style };
  paint(image, { pixels, width: 9, height: 9, x: window, y: window }, 'light');
  return (column, row) => shadesOf('wigner', 'light').indexOf(pixels[row * 9 + column]);
}

const NEUTRAL = shadesOf('wigner', 'light').indexOf(shadesOf('wigner', 'light')[(SHADES - 1) / 2]);

describe('painting', () => {
  it('puts p upward and q to the right, with zero neutral and large values saturated', () => {
    const byP = painted(fieldOf((q, p) => p));
    expect(byP(4, 4)).toBe(NEUTRAL);
    expect(byP(4, 0)).toBeGreaterThan(SHADES - 4);
    expect(byP(4, 8)).toBe(0);
    expect(painted(fieldOf((q) => q))(8, 4)).toBeGreaterThan(SHADES - 4);
  });

  it('shows the zoomed part, interpolated', () => {
    const shade = painted(
      fieldOf((q) => q),
      [0, 1],
    );
    expect(Math.abs(shade(4, 4) - 0.75 * (SHADES - 1))).toBeLessThan(2);
  });

  it('leaves neutral what lies off the image', () => {
    expect(
      painted(
        fieldOf(() => 1),
        [-9, 9],
        'cells',
      )(0, 0),
    ).toBe(NEUTRAL);
  });

  it('reads a bilinear field exactly', () => {
    const image = fieldImage(
      fieldOf((q, p) => q * p + 3 * q),
      grid,
      { palette: 'wigner', limit: 1 },
      'W',
    );
    expect(valueAt(image, 0.3, -1.6)).toBeCloseTo(0.3 * -1.6 + 0.9, 12);
    expect(valueAt(image, 2, 2)).toBe(10);
    expect(valueAt(image, 2.1, 0)).toBeNaN();
  });

  it('reads the top of a fringe that lies between two rows', () => {
    const usual = { extent: 6, size: 256 };
    const axis = axisOf(usual);
    const fringes = new Float64Array(256 ** 2).map(
      (_, at) => Math.cos(6 * axis[at >> 8]) * Math.cos(6 * axis[at % 256]),
    );
    const image = fieldImage(fringes, usual, { palette: 'wigner', limit: 1 }, 'W');
    expect(valueAt(image, 0, 0)).toBeCloseTo(1, 3);
    expect(valueAt(image, 0.2, -0.51)).toBeCloseTo(Math.cos(1.2) * Math.cos(3.06), 3);
  });
});

it('cuts along q cos φ + p sin φ, with a band of 1.96 deviations', () => {
  const frame = { grid, wigner: fieldOf((q, p) => q + 2 * p), uncertainty: fieldOf(() => 0.5) };
  const { marks } = cutFigure([{ frame, label: 'estimate', ink: 'estimate' }], 120);
  const { x, low } = marks.find(({ kind }) => kind === 'band');
  expect(low[400]).toBeCloseTo(x[400] * (-0.5 + Math.sqrt(3)) - 0.98, 12);
});

it('mirrors residuals that it borrows from half a turn away', () => {
  const residuals = {
    reach: 1,
    rows: 2,
    columns: 2,
    phases: Float64Array.of(0, Math.PI / 2),
    values: [1, 2, 3, 4],
  };
  const { values } = residualFigure(residuals).image;
  expect([values[10], values[90], values[170]]).toEqual([1, 2, 3]);
});

it('keeps a zoom on the grid', () => {
  expect(zoomWithin(6, [9, -1, 2])).toEqual([3, -1, 2]);
});

it('rounds a scale up, and survives an empty field', () => {
  expect([0.3183, 0.03, 0, NaN].map((largest) => scaleFor('wigner', largest).limit)).toEqual([
    0.32, 0.03, 1, 1,
  ]);
});

it('puts ticks on round values', () => {
  const texts = (axis, count) =>
    ticksOf(axis, count)
      .map(({ text }) => text)
      .join(' ');
  expect(texts({ range: [-0.31, 0.31] }, 4)).toBe('−0.2 0 0.2');
  expect(texts({ range: [2.5, -0.5], integer: true }, 10)).toBe('0 1 2');
  expect(texts({ range: [1e-4, 2], logarithmic: true }, 6)).toBe('10⁻⁴ 10⁻³ 10⁻² 0.1 1');
  expect(texts({ range: [900, 1.1e6], logarithmic: true }, 6)).toBe('10³ 10⁴ 10⁵ 10⁶');
  expect(texts({ range: [0.001, 2], logarithmic: true }, 6)).toBe('0.001 0.01 0.1 1');
  expect(texts({ range: [1, 1] }, 5)).toBe('');
});

it('writes numbers to the digits that their uncertainty supports', () => {
  expect([0.0349, -1234.5, 2.5e-7, 0.9996, NaN].map((value) => formatNumber(value))).toEqual([
    '0.0349',
    '−1235',
    '2.50×10⁻⁷',
    '1.00',
    '–',
  ]);
  expect(formatMeasured({ value: 0.31234, interval: [0.2991, 0.3256] })).toEqual({
    value: '0.312',
    spread: '± 0.013',
  });
  expect(formatMeasured({ value: -0.001, interval: [-0.07, 0.068] })).toEqual({
    value: '0.00',
    spread: '± 0.07',
  });
  expect(formatMeasured({ value: 0.99, interval: [0.9, 1] })).toEqual({
    value: '0.99',
    spread: '[0.90, 1.00]',
  });
});
