/** Bin b is centred on the phase bπ / PHASE_BINS. */
export const PHASE_BINS = 4096;

/** An occupied bin, and the distance to the next one. */
export interface Occupied {
  bin: number;
  count: number;
  gap: number;
}

/** In order round the half circle, starting just after the widest gap. */
export function occupiedBins(counts: Int32Array): Occupied[] {
  const occupied: Occupied[] = [];
  for (let bin = 0; bin < PHASE_BINS; bin++)
    if (counts[bin]) occupied.push({ bin, count: counts[bin], gap: 0 });
  let widest = occupied.length - 1;
  for (let i = widest; i >= 0; i--) {
    occupied[i].gap = (occupied[i + 1]?.bin ?? occupied[0].bin + PHASE_BINS) - occupied[i].bin;
    if (occupied[i].gap > occupied[widest].gap) widest = i;
  }
  return occupied.slice(widest + 1).concat(occupied.slice(0, widest + 1));
}
