import type { ResidualMap } from '../measurement/fit.ts';
import { radians } from '../numerics/angles.ts';
import { type Figure, spanOf } from './figure.ts';
import { formatNumber } from '../numerics/format.ts';
import { overPhaseAndReading, PHASE_AXIS } from './measurement.ts';

const DEGREES = 180;

/** Residuals this many standard deviations from zero take the full colour. */
const FULL_COLOUR = 5;

/** The residuals' columns may be few and uneven, so each degree shows the nearest of them. */
export function residualFigure({ reach, rows, columns, phases, values }: ResidualMap): Figure {
  const spread = new Float32Array(rows * DEGREES);
  for (let degree = 0; degree < DEGREES; degree++) {
    const gaps = phases.map((phase) => Math.abs(phase - radians(degree + 0.5)));
    const wrapped = gaps.map((gap) => Math.min(gap, Math.PI - gap));
    const column = wrapped.indexOf(Math.min(...wrapped));
    // Half a turn away, a reading has the other sign.
    const mirrored = gaps[column] > Math.PI / 2;
    for (let row = 0; row < rows; row++) {
      spread[row * DEGREES + degree] = values[(mirrored ? rows - 1 - row : row) * columns + column];
    }
  }
  const [low, high] = spanOf(values).map((end) => formatNumber(end, 2));
  return {
    x: PHASE_AXIS,
    y: { label: 'reading y', range: [-reach, reach] },
    image: {
      ...overPhaseAndReading(DEGREES, rows, reach),
      values: spread,
      scale: { palette: 'error', limit: FULL_COLOUR },
      label: 'standard deviations',
    },
    marks: [],
    summary: `The counts less those that the estimate predicts, from ${low} to ${high} standard deviations.`,
  };
}
