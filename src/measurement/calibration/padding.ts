/** Zeros that fill an array are no readings. They are left out and counted. */
import { formatCount } from '../../numerics/format.ts';
import { sumOver } from '../../numerics/sum.ts';
import type { Recording } from '../recording.ts';
import { isSorted } from './order.ts';

const SHORTEST_PADDING = 12;

/** Zeros that fill an array's unused end come in a run, which a converter's own zeros would not make by chance. */
function paddedRuns(values: Float64Array): [from: number, to: number][] {
  const runs: [number, number][] = [];
  let [zeros, longest] = [0, 0];
  for (let at = 0; (at = values.indexOf(0, at)) >= 0;) {
    const from = at;
    while (values[at] === 0) at++;
    zeros += at - from;
    longest = Math.max(longest, at - from);
    if (at - from >= SHORTEST_PADDING) runs.push([from, at]);
  }
  // The share may be far higher at one phase than over all of them.
  const share = Math.sqrt((zeros - longest + 1) / (values.length - longest + 1));
  return runs.filter(([from, to]) => values.length * share ** (to - from) <= 1e-6);
}

export function withoutPadding(recording: Recording): Recording {
  const { name, phase, quadrature, dropped, notes } = recording;
  const runs = paddedRuns(quadrature);
  if (runs.length === 0 || isSorted(quadrature)) return recording;
  const padded = new Uint8Array(quadrature.length);
  for (const [from, to] of runs) padded.fill(1, from, to);
  const kept = (values: Float64Array) => values.filter((_, i) => !padded[i]);
  const count = sumOver(runs, ([from, to]) => to - from);
  const note = `Left out ${formatCount(count)} of the ${formatCount(quadrature.length)} values of ${name} as padding: they are exactly 0, in runs too long for chance.`;
  return {
    ...recording,
    phase: phase && kept(phase),
    quadrature: kept(quadrature),
    dropped: dropped + count,
    notes: [...notes, note],
  };
}
