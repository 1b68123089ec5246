/** Where a data set's chunks lie. The format has six ways to list them. */
import type { Cursor } from '../cursor.ts';
import { sizeOf } from '../../arrays/values.ts';
import type { Hdf5File } from './file.ts';
import { newTreeRecords, oldTreeEntries } from './trees.ts';

interface Chunk {
  /** The index of its first element. */
  corner: number[];
  address?: number;
  /** As stored. Undefined if no filter has changed it. */
  size?: number;
  /** A bit for each filter that was not applied to it. */
  skipped: number;
}

export interface Space {
  shape: number[];
  /** What the shape may grow to. */
  limits: number[];
}

const [SINGLE, IMPLICIT, FIXED_ARRAY, EXTENSIBLE_ARRAY, TREE] = [1, 2, 3, 4, 5];
const CHECKSUM = 4;

/** An entry in an array of chunks, under its number. */
type Numbered = [number, Cursor];

/** A long block is cut into pages, each with a checksum. Those that `written` denies hold rubbish. */
function* blockEntries(
  block: Cursor,
  { first, count, entrySize, pageLength }: Record<'first' | 'count' | 'entrySize' | 'pageLength', number>,
  written: (page: number) => boolean,
): Generator<Numbered> {
  const paged = count > pageLength;
  for (let page = 0, k = 0; k < count; page++) {
    const length = Math.min(pageLength, count - k);
    const entries = block.skip(paged ? CHECKSUM : 0).part(length * entrySize);
    for (let i = 0; i < length && (!paged || written(page)); i++)
      yield [first + k + i, entries.part(entrySize)];
    k += length;
    if (paged && !written(page + 1)) return;
  }
}

const bitIn = (bitmap: Uint8Array, bit: number) => Boolean(bitmap[bit >> 3] & (0x80 >> (bit & 7)));

function fixedArray(file: Hdf5File, address: number): Iterable<Numbered> {
  const header = file.enter(address).expect('FAHD').skip(2);
  const [entrySize, pageLength, count] = [
    header.unsigned(1),
    2 ** header.unsigned(1),
    header.unsigned(file.lengthSize),
  ];
  const block = file.enter(file.address(header)).expect('FADB');
  const bitmap = block
    .skip(2 + file.addressSize)
    .take(count > pageLength ? Math.ceil(count / pageLength / 8) : 0);
  return blockEntries(block, { first: 0, count, entrySize, pageLength }, (page) => bitIn(bitmap, page));
}

/** A few entries, and then levels of blocks, which double by turns in length and in number. */
function* extensibleArray(file: Hdf5File, address: number): Generator<Numbered> {
  const header = file.enter(address).expect('EAHD').skip(2);
  const [entrySize, bits, own, shortest, fewestBlocks, pageBits] = header.list(6, 1);
  const total = header.skip(4 * file.lengthSize).unsigned(file.lengthSize);
  const open = (at: number | undefined, mark: string) =>
    file
      .enter(at)
      .expect(mark)
      .skip(2 + file.addressSize);
  const index = open(file.address(header.skip(file.lengthSize)), 'EAIB');
  const [offsetSize, pageLength] = [Math.ceil(bits / 8), 2 ** pageBits];
  for (let k = 0; k < own; k++) yield [k, index.part(entrySize)];

  for (let level = 0, first = own; first < total; level++) {
    const [blocks, count] = [2 ** (level >> 1), shortest * 2 ** ((level + 1) >> 1)];
    const pages = count > pageLength ? count / pageLength : 0;
    const inIndex = blocks < fewestBlocks;
    const listAddress = inIndex ? undefined : file.address(index);
    if (!inIndex && listAddress === undefined) return;
    const list = inIndex ? index : open(listAddress, 'EASB').skip(offsetSize);
    const bitmap = list.take(blocks * Math.ceil(pages / 8));
    for (let k = 0; k < blocks; k++, first += count) {
      const at = file.address(list);
      if (at === undefined) continue;
      const written = (page: number) => bitIn(bitmap, k * pages + page);
      yield* blockEntries(
        open(at, 'EADB').skip(offsetSize),
        { first, count, entrySize, pageLength },
        written,
      );
    }
  }
}

/** Chunks are numbered in C order over the largest shape, with an unlimited axis first. */
function cornerFinder({ limits }: Space, chunkShape: number[]): (number: number) => number[] {
  const slowest = Math.max(limits.indexOf(Infinity), 0);
  return (number) => {
    const corner = limits.map(() => 0);
    for (let axis = limits.length - 1; axis >= 0; axis--) {
      if (axis === slowest) continue;
      const along = Math.ceil(limits[axis] / chunkShape[axis]);
      corner[axis] = (number % along) * chunkShape[axis];
      number = Math.floor(number / along);
    }
    return corner.with(slowest, number * chunkShape[slowest]);
  };
}

/** An address, and if there are filters a size and a mask, in the first `length` bytes. */
function readEntry(file: Hdf5File, entry: Cursor, length = entry.left): Omit<Chunk, 'corner'> {
  const address = file.address(entry);
  const sizeWidth = length - file.addressSize - 4;
  return sizeWidth > 0
    ? { address, size: entry.unsigned(sizeWidth), skipped: entry.unsigned(4) }
    : { address, skipped: 0 };
}

/** `layout` stands after its version and class. The chunks' shape ends with the size of an element. */
export function readChunkIndex(file: Hdf5File, layout: Cursor, version: number, space: Space) {
  const rank = space.shape.length;
  const flags = version > 3 ? layout.unsigned(1) : 0;
  if (rank === 0 || (version < 3 ? layout.bytes[1] : layout.unsigned(1)) !== rank + 1)
    throw layout.damaged('the chunks do not fit their array');
  const tree = version > 3 ? undefined : file.address(layout);
  const chunkShape = layout.list(rank + 1, version > 3 ? layout.unsigned(1) : 4);
  if (chunkShape.includes(0)) throw layout.damaged('the chunks have no size');

  function* oldChunks(): Generator<Chunk> {
    for (const entry of tree === undefined ? [] : oldTreeEntries(file, tree, 8 * rank + 16)) {
      const [size, skipped] = entry.list(2, 4);
      yield { size, skipped, corner: entry.list(rank, 8), address: file.address(entry.skip(8)) };
    }
  }

  function* newChunks(): Generator<Chunk> {
    const kind = layout.unsigned(1);
    const cornerOf = cornerFinder(space, chunkShape);
    const filtered = kind === SINGLE && flags & 2;
    const single = filtered
      ? { size: layout.unsigned(file.lengthSize), skipped: layout.unsigned(4) }
      : { skipped: 0 };
    if (kind < SINGLE || kind > TREE) throw layout.damaged('this is no index of chunks');
    const address = file.address(layout.skip([0, 0, 1, 5, 6][kind - 1]));
    if (address === undefined) return;
    if (kind === SINGLE) yield { ...single, address, corner: cornerOf(0) };
    else if (kind === IMPLICIT) {
      const count = sizeOf(space.limits.map((length, axis) => Math.ceil(length / chunkShape[axis])));
      const stored = file.at(address).part(count * sizeOf(chunkShape));
      for (let k = 0; stored.left; k++, stored.skip(sizeOf(chunkShape)))
        yield { address: address + stored.at, skipped: 0, corner: cornerOf(k) };
    } else if (kind === FIXED_ARRAY || kind === EXTENSIBLE_ARRAY) {
      for (const [k, entry] of (kind === FIXED_ARRAY ? fixedArray : extensibleArray)(file, address))
        yield { ...readEntry(file, entry), corner: cornerOf(k) };
    } else {
      for (const record of newTreeRecords(file, address)) {
        const entry = readEntry(file, record, record.left - 8 * rank);
        yield { ...entry, corner: record.list(rank, 8).map((k, axis) => k * chunkShape[axis]) };
      }
    }
  }

  return { chunkShape, chunks: version > 3 ? newChunks() : oldChunks() };
}
