import { type Figure, spanOf } from './figure.ts';

/** The estimated squared error of the matrix against the number of levels kept. */
export function levelsRiskFigure(risk: Float64Array, levels: number): Figure {
  const [lowest] = spanOf(risk);
  const x = risk.map((_, i) => i + 1);
  // Past its lowest point the noise grows without bound, so the fall to that point sets the height.
  const fall = risk[0] - lowest || Math.abs(lowest) || 1;
  const top = risk[0] + 0.35 * fall;
  const shown = Math.min(risk.findLastIndex((value) => value < top) + 4, risk.length);
  return {
    x: { label: 'Fock levels', range: [0, Math.max(shown, levels) + 1], integer: true },
    y: { label: 'estimated risk', range: [lowest - 0.1 * fall, top] },
    marks: [
      { kind: 'line', x, y: risk, ink: 'reference', label: 'squared error, less a constant' },
      { kind: 'rule', x: levels, ink: 'estimate', label: 'kept' },
    ],
    summary: `The estimated error is lowest on ${risk.indexOf(lowest) + 1} levels. The estimate keeps ${levels}.`,
  };
}
