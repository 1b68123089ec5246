/** A phase brought into [0, π). Rounding that leaves it just short of π takes it to 0. */
export function foldedPhase(phase: number): number {
  return Math.max(phase - halfTurns(phase) * Math.PI, 0);
}

/** −1 where folding the phase mirrors the reading, since (φ + π, y) is (φ, −y), and otherwise 1. */
export const mirrorSign = (phase: number) => 1 - 2 * (halfTurns(phase) & 1);

/** Phases closer than this are the same phase. */
const RESOLUTION = 1e-6;

const halfTurns = (phase: number) => Math.floor((phase + RESOLUTION) / Math.PI);

export interface DistinctPhases {
  /** Folded into [0, π), in rising order. */
  phases: Float64Array;
  /** For each reading, the index of its phase. */
  index: Uint16Array;
}

/** Undefined, and quickly so, when there are more than `limit` of them. */
export function distinctPhases(phase: Float64Array, limit: number): DistinctPhases | undefined {
  const found: number[] = [];
  const slots = new Map<number, number>();
  const index = new Uint16Array(phase.length);
  for (let i = 0; i < phase.length; i++) {
    const key = Math.round(foldedPhase(phase[i]) / RESOLUTION);
    let slot = slots.get(key);
    if (slot === undefined) {
      slot = slots.get(key - 1) ?? slots.get(key + 1) ?? found.push(foldedPhase(phase[i])) - 1;
      if (found.length > limit) return undefined;
      slots.set(key, slot);
    }
    index[i] = slot;
  }
  const phases = Float64Array.from(found).sort();
  const rank = found.map((value) => phases.indexOf(value));
  for (let i = 0; i < index.length; i++) index[i] = rank[index[i]];
  return { phases, index };
}
