// The papers' figures, where they differ from the explorer's.
import type { Marginal } from '../engine/marginals.ts';
import { degrees } from '../numerics/angles.ts';
import type { Grid } from '../numerics/grid.ts';
import { type Palette, scaleFor } from './colour.ts';
import { banded, type Figure, rangeAround, spanOf } from './figure.ts';
import { formatNumber } from '../numerics/format.ts';
import { fieldImage, phaseSpaceMap, WHOLE } from './phase-space.ts';

/** Naulet and Barat's x and ω are q and p divided by this. */
const LENGTH = Math.sqrt(2 * Math.PI);

/** Their W is ours times this. */
export const HEIGHT = LENGTH ** 2;

export interface Field {
  title: string;
  values: Float64Array;
  grid: Grid;
  palette: Palette;
  /** The size that the scale must hold, in our units. */
  largest: number;
}

const labelOf = (palette: Palette) => (palette === 'wigner' ? 'W' : '|ΔW|');

export function levelSets({ title, values, grid, palette, largest }: Field): Figure {
  const image = fieldImage(values, grid, scaleFor(palette, largest), labelOf(palette));
  return phaseSpaceMap({ ...image, style: 'levels' }, title, WHOLE);
}

/** A map in Naulet and Barat's units. */
export function rescaledMap({ title, values, grid, palette, largest }: Field): Figure {
  const image = fieldImage(
    values.map((value) => value * HEIGHT),
    { ...grid, extent: grid.extent / LENGTH },
    // Rounding first keeps a peak of 2 and a hair from becoming 2.1.
    scaleFor(palette, Number((largest * HEIGHT).toPrecision(3))),
    labelOf(palette),
  );
  const { x, y, summary, ...map } = phaseSpaceMap(image, title, WHOLE);
  return {
    ...map,
    x: { ...x, label: 'x' },
    y: { ...y, label: 'ω' },
    summary: summary.replace('q and p', 'x and ω'),
  };
}

/** Whether the band holds the true marginal at every point. Undefined without a band. */
export function bandHolds({ estimate: { low, high }, reference }: Marginal): boolean | undefined {
  return low && high && reference?.every((value, i) => value >= low[i] - 1e-9 && value <= high[i] + 1e-9);
}

/** A marginal of W with its band and the truth, in Naulet and Barat's units. `cropped` leaves out its empty tails. */
export function rescaledMarginal(marginal: Marginal, axis: string, cropped: boolean): Figure {
  const { phase, y, estimate, reference } = marginal;
  const x = y.map((value) => value / LENGTH);
  const [value, low, high, truth] = [estimate.value, estimate.low, estimate.high, reference].map((curve) =>
    curve?.map((density) => density * LENGTH),
  );
  const [, peak] = spanOf(truth);
  return {
    x: { label: axis, range: cropped ? rangeAround(x.filter((_, i) => truth![i] > 1e-4 * peak)) : spanOf(x) },
    y: { label: 'density', range: rangeAround([0], value, high, truth) },
    marks: [
      ...banded(x, { value: value!, low, high }, 'estimate'),
      { kind: 'line', x, y: truth ?? [], ink: 'reference', dashed: true, label: 'truth' },
    ],
    summary: `The marginal of W at ${degrees(phase).toFixed(0)}°. The estimate peaks at ${formatNumber(spanOf(value)[1])} and the truth at ${formatNumber(peak)}.`,
  };
}
