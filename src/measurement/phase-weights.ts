import { chiSquareTail } from '../numerics/special.ts';
import { type Occupied, occupiedBins, PHASE_BINS } from './phase-bins.ts';
import { locksIn } from './phase-locks.ts';

/** How the linear estimators weight readings so that every direction counts equally. */
export interface PhaseWeights {
  route: 'uniform' | 'sectors' | 'interpolated';
  /** For each phase bin, the weight of a reading in it. The weights of all readings sum to 1. */
  weights: Float32Array;
  /** For each phase bin, its sector. The readings of a sector share a weight. */
  sectors: Uint16Array;
  /** K even phases determine the harmonics below K, and half of harmonic K. Otherwise infinite. */
  evenPhases: number;
  /** Σ w², which is 1/n for equal weights. */
  squaredWeight: number;
  /** The widest angle with no reading, or between two locked phases, in radians. */
  widestGap: number;
}

/** The share of harmonic m that trigonometric interpolation between the phases keeps. */
export const harmonicShare = ({ evenPhases }: PhaseWeights, m: number) => (Math.sign(evenPhases - m) + 1) / 2;

const MOST_TEETH = PHASE_BINS / 16;

const angleOf = (bins: number) => (bins * Math.PI) / PHASE_BINS;

/** From the count of readings in each phase bin. */
export function phaseWeightsFor(counts: Int32Array, n: number): PhaseWeights {
  const widest = widestGapIn(counts);
  const widestGap = angleOf(widest);
  if (widest > PHASE_BINS / MOST_TEETH / 2) {
    const occupied = occupiedBins(counts);
    const clusters = sectorEnds(occupied, (_, gap) => gap > widest / 2);
    if (n >= 4 * clusters.length && isEvenComb(occupied, clusters.length, n))
      return comb(occupied, clusters, widestGap);
  }
  if (looksUniform(counts, n)) {
    const weights = new Float32Array(PHASE_BINS).fill(1 / n);
    const sectors = new Uint16Array(PHASE_BINS);
    return { route: 'uniform', evenPhases: Infinity, widestGap, weights, sectors, squaredWeight: 1 / n };
  }
  // A sector of few readings would add more variance than it removes bias.
  const fewest = Math.max(20, Math.sqrt(n));
  const occupied = occupiedBins(counts);
  const sectorsOf = (bins: Occupied[]) =>
    sectorEnds(bins, (held, _, left) => held >= fewest && left >= fewest);
  const locks = locksIn(occupied, sectorsOf);
  if (!locks) return uneven(occupied, sectorsOf(occupied), widestGap);
  const { centres } = locks;
  const between = angleOf(Math.max(...centres.map(({ gap }) => gap)));
  return (isEvenComb(centres, centres.length, n) ? comb : uneven)(locks.occupied, locks.ends, between);
}

const comb = (occupied: Occupied[], ends: number[], widestGap: number): PhaseWeights => ({
  route: 'interpolated',
  evenPhases: ends.length,
  widestGap,
  ...weighted(occupied, ends, 1 / ends.length),
});

const uneven = (occupied: Occupied[], ends: number[], widestGap: number): PhaseWeights => ({
  route: 'sectors',
  evenPhases: Infinity,
  widestGap,
  ...weighted(occupied, ends),
});

/** The most bins from one that is occupied to the next. */
function widestGapIn(counts: Int32Array): number {
  let widest = 0;
  for (let bin = 0, last = counts.findLastIndex(Boolean) - PHASE_BINS; bin < PHASE_BINS; bin++) {
    if (!counts[bin]) continue;
    widest = Math.max(widest, bin - last);
    last = bin;
  }
  return widest;
}

/** Where each sector ends, given a rule on the readings that it holds, the gap after it and the readings left. */
function sectorEnds(
  occupied: Occupied[],
  closes: (held: number, gap: number, left: number) => boolean,
): number[] {
  const ends = [];
  let left = occupied.reduce((sum, { count }) => sum + count, 0);
  for (let i = 0, held = 0; i < occupied.length; i++) {
    held += occupied[i].count;
    left -= occupied[i].count;
    if (left > 0 && !closes(held, occupied[i].gap, left)) continue;
    ends.push(i + 1);
    held = 0;
  }
  return ends;
}

/** Whether the phases lie, to about 3% of the spacing, on a comb of that many teeth. */
function isEvenComb(occupied: Occupied[], teeth: number, n: number): boolean {
  if (teeth > MOST_TEETH) return false;
  let [cos, sin] = [0, 0];
  for (const { bin, count } of occupied) {
    cos += count * Math.cos((2 * Math.PI * teeth * bin) / PHASE_BINS);
    sin += count * Math.sin((2 * Math.PI * teeth * bin) / PHASE_BINS);
  }
  return Math.hypot(cos, sin) > 0.98 * n;
}

/** χ² tests on coarse and on fine sectors, which uniform phases fail once in a few thousand data sets. */
function looksUniform(counts: Int32Array, n: number): boolean {
  const below = new Float64Array(PHASE_BINS + 1);
  for (let bin = 0; bin < PHASE_BINS; bin++) below[bin + 1] = below[bin] + counts[bin];
  for (let sectors = 4; sectors <= Math.min(256, n / 5); sectors *= 4) {
    const [width, due] = [PHASE_BINS / sectors, n / sectors];
    let chiSquare = 0;
    for (let bin = 0; bin < PHASE_BINS; bin += width)
      chiSquare += (below[bin + width] - below[bin] - due) ** 2 / due;
    if (chiSquareTail(chiSquare, sectors - 1) < 1e-4) return false;
  }
  return true;
}

/** Each sector reaches halfway to its neighbours. Its readings share its angle, or else the given `share`. */
function weighted(occupied: Occupied[], ends: number[], share?: number) {
  const weights = new Float32Array(PHASE_BINS);
  const sectors = new Uint16Array(PHASE_BINS);
  let squaredWeight = 0;
  let from = occupied[0].bin - occupied[occupied.length - 1].gap / 2;
  ends.forEach((end, sector) => {
    const members = occupied.slice(ends[sector - 1] ?? 0, end);
    const count = members.reduce((sum, member) => sum + member.count, 0);
    const gapBefore = occupied.at((ends[sector - 1] ?? 0) - 1)!.gap;
    const width = members.reduce((sum, { gap }) => sum + gap, (gapBefore - occupied[end - 1].gap) / 2);
    const weight = (share ?? width / PHASE_BINS) / count;
    for (let bin = Math.ceil(from); bin < from + width; bin++) {
      weights[bin & (PHASE_BINS - 1)] = weight;
      sectors[bin & (PHASE_BINS - 1)] = sector;
    }
    squaredWeight += count * weight * weight;
    from += width;
  });
  return { weights, sectors, squaredWeight };
}
