const BLOCK_ROWS = 256;

/** Turns rows that follow each other into columns that do. A block of rows at a time stays in the cache. */
export function byColumns(values: Float64Array, rows: number, columns: number): Float64Array {
  if (rows === 1 || columns === 1) return values;
  const cells = new Float64Array(values.length);
  for (let first = 0; first < rows; first += BLOCK_ROWS) {
    const end = Math.min(first + BLOCK_ROWS, rows);
    for (let column = 0; column < columns; column++)
      gather(values, first * columns + column, columns, cells, column * rows + first, end - first);
  }
  return cells;
}

/** Copies `count` values that lie `step` apart. Four at a time, since V8 checks the arrays again in each turn. */
function gather(
  values: Float64Array,
  from: number,
  step: number,
  out: Float64Array,
  to: number,
  count: number,
) {
  const end = to + count;
  for (; to + 4 <= end; to += 4, from += 4 * step) {
    out[to] = values[from];
    out[to + 1] = values[from + step];
    out[to + 2] = values[from + 2 * step];
    out[to + 3] = values[from + 3 * step];
  }
  for (; to < end; to++, from += step) out[to] = values[from];
}
