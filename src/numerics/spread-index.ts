const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Place i of `count` spread evenly through n, with no regular stride that phases could fall in step with. */
export function spreadIndex(i: number, count: number, n: number): number {
  if (count === n) return i;
  const turns = i * GOLDEN;
  return Math.floor(((i + turns - Math.floor(turns)) * n) / count);
}
