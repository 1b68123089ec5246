import { InputError } from '../../parameters/input-error.ts';

const decoder = new TextDecoder();

/** Reads a binary file field by field. It never leaves its bytes, and its refusals name the place. */
export class Cursor {
  readonly name: string;
  readonly bytes: Uint8Array;
  at = 0;
  littleEndian = true;
  /** Where a position lies in the file. */
  private readonly inFile: (at: number) => number;

  constructor(name: string, bytes: Uint8Array, inFile = (at: number) => at) {
    this.name = name;
    this.bytes = bytes;
    this.inFile = inFile;
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  damaged(cause: string): InputError {
    return new InputError(`${this.name} is cut off or damaged at byte ${this.inFile(this.at)}: ${cause}.`);
  }

  skip(length: number): this {
    if (!(length >= 0 && length <= this.left))
      throw this.damaged(`${length} bytes should follow, but there are ${this.left}`);
    this.at += length;
    return this;
  }

  take(length: number): Uint8Array {
    this.skip(length);
    return this.bytes.subarray(this.at - length, this.at);
  }

  /** The next `length` bytes, to be read by themselves. */
  part(length: number): Cursor {
    const start = this.at;
    return this.over(this.take(length), (at) => this.inFile(start + at));
  }

  /** Bytes that were unpacked from here. */
  unpacked(bytes: Uint8Array): Cursor {
    const start = this.inFile(this.at);
    return this.over(bytes, () => start);
  }

  /** Another cursor, at a position that this one has just read. */
  jump(position: number): Cursor {
    if (!(position >= 0 && position <= this.bytes.length)) throw this.damaged('it points past the end');
    return this.over(this.bytes, this.inFile).skip(position);
  }

  private over(bytes: Uint8Array, inFile: (at: number) => number): Cursor {
    const cursor = new Cursor(this.name, bytes, inFile);
    cursor.littleEndian = this.littleEndian;
    return cursor;
  }

  /** Exact below 2⁵³. */
  unsigned(size: number): number {
    const { bytes, at, littleEndian } = this.skip(size);
    let value = 0;
    for (let k = 0; k < size; k++) value = value * 256 + bytes[littleEndian ? at - 1 - k : at - size + k];
    return value;
  }

  list(count: number, size: number): number[] {
    const items = this.part(count * size);
    return Array.from({ length: count }, () => items.unsigned(size));
  }

  /** Text in a field of `length` bytes, or up to and including a zero byte. */
  text(length = this.bytes.indexOf(0, this.at) + 1 - this.at): string {
    return decoder.decode(this.take(length)).split('\0', 1)[0];
  }

  expect(signature: string): this {
    if (this.text(signature.length) !== signature) throw this.damaged(`the mark ${signature} is missing`);
    return this;
  }
}
