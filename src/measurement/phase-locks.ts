/** A locked phase that jitters fills many bins. Were its thin tails sectors of their own, they would outweigh its bulk. */
import { type Occupied, PHASE_BINS } from './phase-bins.ts';

/** Between two locks the density of readings falls by at least this factor. */
const DEPTH = 4;
/** In bins: the largest standard deviation of a lock, 6°. */
const WIDEST_LOCK = PHASE_BINS / 30;

export interface Locks {
  /** The bins, starting between two locks. */
  occupied: Occupied[];
  /** Where each lock ends among those. */
  ends: number[];
  /** Each lock as if all its readings had its mean phase. */
  centres: Occupied[];
}

/** Undefined unless all the phases lie in narrow hills. `sectorsOf` cuts bins into sectors large enough to show a density. */
export function locksIn(bins: Occupied[], sectorsOf: (bins: Occupied[]) => number[]): Locks | undefined {
  const [{ cut }] = densitiesOf(bins, sectorsOf(bins)).sort((a, b) => a.density - b.density);
  const occupied = [...bins.slice(cut), ...bins.slice(0, cut)];
  const ends = [...valleysOf(densitiesOf(occupied, sectorsOf(occupied))), occupied.length];
  const hills = ends.map((end, k) => spreadOver(occupied.slice(ends[k - 1] ?? 0, end)));
  if (!hills.every(({ deviation }) => deviation < WIDEST_LOCK)) return undefined;
  const centres = hills.map(({ bin, count }, k) => {
    const ahead = hills[(k + 1) % hills.length].bin - bin;
    return { bin, count, gap: (ahead + 2 * PHASE_BINS) % PHASE_BINS || PHASE_BINS };
  });
  return { occupied, ends, centres };
}

/** Each sector's readings for each bin, and the place of the widest gap in or beside it. */
function densitiesOf(occupied: Occupied[], ends: number[]) {
  return ends.map((end, sector) => {
    const start = ends[sector - 1] ?? 0;
    const before = occupied.at(start - 1)!.gap;
    let [count, width, widest, cut] = [0, (before - occupied[end - 1].gap) / 2, before, start];
    for (let i = start; i < end; i++) {
      count += occupied[i].count;
      width += occupied[i].gap;
      if (occupied[i].gap > widest) [widest, cut] = [occupied[i].gap, i + 1];
    }
    return { density: count / width, cut };
  });
}

function valleysOf(sectors: ReturnType<typeof densitiesOf>): number[] {
  const valleys = [];
  let [peak, thinnest, place] = [0, Infinity, 0];
  for (const { density, cut } of sectors) {
    if (Math.min(density, peak) > DEPTH * thinnest) {
      valleys.push(place);
      peak = 0;
    }
    if (density > peak) [peak, thinnest] = [density, Infinity];
    else if (density < thinnest) [thinnest, place] = [density, cut];
  }
  return valleys;
}

function spreadOver(members: Occupied[]) {
  let [count, sum, squares, place] = [0, 0, 0, 0];
  for (const member of members) {
    count += member.count;
    sum += member.count * place;
    squares += member.count * place ** 2;
    place += member.gap;
  }
  const mean = sum / count;
  return {
    count,
    bin: members[0].bin + mean,
    deviation: Math.sqrt(Math.max(squares / count - mean ** 2, 0)),
  };
}
