/** An HDF5 file's superblock and object headers, after The HDF Group's "HDF5 File Format Specification". */
import type { NamedBytes } from '../../table.ts';
import { Cursor } from '../cursor.ts';

export const MESSAGE = {
  dataspace: 1,
  linkInfo: 2,
  datatype: 3,
  link: 6,
  layout: 8,
  filters: 11,
  attribute: 12,
  continuation: 16,
  symbolTable: 17,
};

const SIGNATURE = [0x89, 0x48, 0x44, 0x46, 0x0d, 0x0a, 0x1a, 0x0a];
const SHARED = 2;

interface Message {
  type: number;
  flags: number;
  body: Cursor;
}

/** How many bytes the format gives to a number up to `largest`. */
export const widthFor = (largest: number) => Math.floor(Math.log2(Math.max(largest, 1)) / 8) + 1;

export class Hdf5File {
  readonly addressSize: number;
  readonly lengthSize: number;
  readonly root: number | undefined;
  private readonly whole: Cursor;
  private readonly entered = new Set<number>();
  private readonly headers = new Map<number, Message[]>();

  constructor({ name, bytes }: NamedBytes) {
    const start = [0, 512, 1024, 2048].find((at) => SIGNATURE.every((byte, k) => bytes[at + k] === byte));
    const file = new Cursor(name, bytes);
    if (start === undefined) throw file.damaged('the mark HDF is missing');
    this.whole = file.skip(start).part(file.left); // Addresses count from the signature.
    const block = this.whole.jump(SIGNATURE.length);
    const version = block.unsigned(1);
    [this.addressSize, this.lengthSize] = block.skip(version < 2 ? 4 : 0).list(2, 1);
    if (version > 3 || ![this.addressSize, this.lengthSize].every((size) => [2, 4, 8].includes(size)))
      throw block.damaged('this is no HDF5 superblock');
    const [base, , end] = block.skip([9, 13, 1, 1][version]).list(3, this.addressSize);
    this.whole.jump(this.whole.left).skip(Math.max(end - base - this.whole.left, 0));
    this.root = this.address(block.skip(version < 2 ? 2 * this.addressSize : 0));
  }

  /** Undefined where nothing has been written. */
  address(field: Cursor): number | undefined {
    const address = field.unsigned(this.addressSize);
    if (address >= 256 ** this.addressSize - 1) return undefined;
    if (address > this.whole.left) throw field.damaged('it points past the end');
    return address;
  }

  at(address: number | undefined): Cursor {
    if (address === undefined) throw this.whole.damaged('a part of it was never written');
    return this.whole.jump(address);
  }

  /** For the parts that only one path leads to, so that no damaged file can lead in a circle. */
  enter(address: number | undefined): Cursor {
    const part = this.at(address);
    if (this.entered.has(part.at)) throw part.damaged('its parts point to each other in a circle');
    this.entered.add(part.at);
    return part;
  }

  /** The bodies of an object's messages of one type. */
  messages(object: number, type: number): Cursor[] {
    const bodiesOf = (address: number) => this.header(address).filter((message) => message.type === type);
    return bodiesOf(object).flatMap(({ flags, body }) => {
      if (!(flags & SHARED)) return body.jump(0);
      const pointer = body.jump(0);
      const [version, place] = pointer.list(2, 1);
      if (version === 1 || (version === 3 && place !== 2)) return [];
      return bodiesOf(this.at(this.address(pointer)).at).map((shared) => shared.body.jump(0));
    });
  }

  /** An object's attributes, each read as text. */
  attributes(object: number): Map<string, string> {
    const read = (body: Cursor): [string, string] => {
      const [version] = body.list(2, 1);
      const [name, type, space] = body.list(3, 2).map((size) => (version === 1 ? (size + 7) & ~7 : size));
      return [body.skip(version === 3 ? 1 : 0).text(name), body.skip(type + space).text(body.left)];
    };
    return new Map(this.messages(object, MESSAGE.attribute).map(read));
  }

  private header(address: number): Message[] {
    if (!this.headers.has(address)) this.headers.set(address, this.readHeader(this.enter(address)));
    return this.headers.get(address)!;
  }

  private readHeader(start: Cursor): Message[] {
    const old = start.bytes[start.at] === 1;
    const options = old ? 0 : start.expect('OHDR').skip(1).unsigned(1);
    start.skip(old ? 8 : (options & 0x20 ? 16 : 0) + (options & 0x10 ? 4 : 0));
    const length = start.unsigned(old ? 4 : 1 << (options & 3));
    const blocks = [start.skip(old ? 4 : 0).part(length)];
    const [typeSize, spare] = old ? [2, 3] : [1, options & 4 ? 2 : 0];
    const messages: Message[] = [];
    for (const block of blocks) {
      while (block.left >= typeSize + 3 + spare) {
        const [type, size, flags] = [block.unsigned(typeSize), block.unsigned(2), block.unsigned(1)];
        const body = block.skip(spare).part(size);
        if (type !== MESSAGE.continuation) messages.push({ type, flags, body });
        else {
          const next = this.enter(this.address(body)).part(body.unsigned(this.lengthSize));
          blocks.push(old ? next : next.expect('OCHK').part(next.left - 4));
        }
      }
    }
    return messages;
  }
}
