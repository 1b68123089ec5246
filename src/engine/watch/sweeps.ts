/**
 * The readings arrive in sweeps of the phase, up and down by turns, each about three times as long as all before it.
 * These are the counts at which the sweeps start and end: 0, 30, 100, 300, 1000 … and n.
 */
export function sweepEnds(n: number): number[] {
  const ends = [0];
  for (let decade = 100; ends.at(-1)! < n; decade *= 10) ends.push((3 * decade) / 10, decade);
  return [...ends.filter((end) => end < n), n];
}
