import type { Cells } from '../../measurement/cells.ts';
import { likelihoodOf } from '../../measurement/likelihood.ts';
import { formatCount } from '../../numerics/format.ts';
import { photonProbabilities } from '../../quantum/density-matrix.ts';
import { type LevelChoice, levelsReached } from './levels.ts';
import type { Maximum } from './maximise.ts';

/** `choice` is there when the levels were automatic. */
export function warningsAbout(
  cells: Cells,
  { rho, converged, gap }: Maximum,
  choice?: LevelChoice,
): string[] {
  const { size } = rho;
  const warnings: string[] = [];
  if (!converged) warnings.push(`The fit stopped short of the maximum, at a gap of ${gap.toPrecision(2)}.`);

  const probabilities = likelihoodOf(cells, size).probabilities(rho);
  let strays = 0;
  for (let cell = 0; cell < probabilities.length; cell++)
    if (probabilities[cell] * cells.total < 1e-5) strays += cells.counts[cell];
  if (strays > 0) {
    const subject = strays === 1 ? 'One reading lies' : `${formatCount(strays)} readings lie`;
    warnings.push(
      `${subject} where this state on ${size} levels gives none: glitches, or a state that needs more levels.`,
    );
  }

  const last = photonProbabilities(rho)[size - 1];
  const crowded = `The last of the ${size} levels holds ${Math.round(100 * last)}% of the state`;
  if (choice && !choice.sharp && last > 0.05)
    warnings.push(`${crowded}. These readings cannot tell whether it goes on.`);
  if (!choice && last > 0.02 && levelsReached(cells) > size + 5)
    warnings.push(`${crowded}, and the readings reach further. Use more levels.`);

  return [...warnings, ...fewPhaseWarnings(cells, size)];
}

/** `levels` are those that the state fills. A posterior keeps some more, so the warning names neither number. */
export function fewPhaseWarnings(cells: Cells, levels: number): string[] {
  const phases = cells.phases.filter((_, row) =>
    cells.counts.subarray(2 * row * cells.bins, 2 * (row + 1) * cells.bins).some((count) => count > 0),
  ).length;
  if (phases >= levels) return [];
  const [subject, most] =
    phases === 1 ? ['One phase does', 'one level'] : [`${phases} phases do`, `${phases} levels`];
  return [
    `${subject} not determine every state on more than ${most}, so others may fit as well as this one, beyond the error bars.`,
  ];
}
