/** A square of `size` × `size` points from −extent to extent. A field on it holds (q, p) at p * size + q. */
export interface Grid {
  extent: number;
  size: number;
}

export function linspace(from: number, to: number, count: number): Float64Array {
  const points = new Float64Array(count);
  for (let i = 0; i < count; i++) points[i] = from + ((to - from) * i) / Math.max(count - 1, 1);
  return points;
}

export const axisOf = ({ extent, size }: Grid) => linspace(-extent, extent, size);

export const spacingOf = ({ extent, size }: Grid) => (2 * extent) / (size - 1);

export function largestMagnitude(values: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) {
    const magnitude = Math.abs(values[i]);
    if (magnitude > largest) largest = magnitude;
  }
  return largest;
}

/** The sup and L² norms of the difference of two fields. */
export function distances(a: Float64Array, b: Float64Array, grid: Grid): { sup: number; l2: number } {
  let sup = 0;
  let squares = 0;
  for (let i = 0; i < a.length; i++) {
    const difference = Math.abs(a[i] - b[i]);
    if (difference > sup) sup = difference;
    squares += difference * difference;
  }
  return { sup, l2: Math.sqrt(squares) * spacingOf(grid) };
}
