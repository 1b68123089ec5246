/** What a file holds, as a tree like JSON's. Every format with named arrays is decoded into one. */
import { InputError } from '../../parameters/input-error.ts';
import { checkShape, MAX_BYTES, unpacksPastLimit } from '../limits.ts';

export interface Numbers {
  shape: number[];
  /** The real parts. The last index runs fastest, or with `fortranOrder` the first. */
  values: ArrayLike<number>;
  imaginary?: ArrayLike<number>;
  fortranOrder?: boolean;
}

/** Columns that belong together, as in a list of records. */
export interface Grid {
  rows: number;
  columns: number;
  /** Column by column. */
  cells: Float64Array;
  header?: string[];
  /** What a cell held, where that may have been no number. */
  shown?(row: number, column: number): string;
}

/** Where a tree ends in something other than a plain value. `omitted` says what it is: "a sparse matrix". */
export class Leaf {
  readonly content: { numbers: Numbers } | { grid: Grid } | { omitted: string };

  constructor(content: Leaf['content']) {
    this.content = content;
  }
}

export type Value = Leaf | number | string | boolean | null | Value[] | { [name: string]: Value };

export const omitted = (what: string) => new Leaf({ omitted: what });

export const sizeOf = (shape: readonly number[]) =>
  shape.includes(0) ? 0 : shape.reduce((size, length) => size * length, 1);

export function numbersValue(numbers: Numbers): Value {
  const size = sizeOf(numbers.shape);
  if (size === 0) return omitted('an empty array');
  return size === 1 && !numbers.imaginary ? numbers.values[0] : new Leaf({ numbers });
}

const MAX_DEPTH = 32;

/** Keeps what one file unpacks to within the limits. It is asked before anything is allocated. */
export class Budget {
  readonly name: string;
  private bytes = 0;
  private numbers = 0;

  constructor(name: string) {
    this.name = name;
  }

  unpack(bytes: number): void {
    if ((this.bytes += bytes) > MAX_BYTES) throw unpacksPastLimit(this.name);
  }

  hold(shape: readonly number[]): void {
    const size = sizeOf(shape);
    const last = shape.findLast((length) => length > 1) ?? 1;
    if (size) checkShape(this.name, size / last, last);
    if ((this.numbers += size) > MAX_BYTES / 8)
      throw new InputError(`${this.name} holds more numbers than fit in the limit of ${MAX_BYTES / 1e6} MB.`);
  }

  descend(depth: number): number {
    if (depth < MAX_DEPTH) return depth + 1;
    throw new InputError(`${this.name} is nested more deeply than the limit of ${MAX_DEPTH} levels.`);
  }
}
