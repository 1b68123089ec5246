/** A group's members, which are listed in a symbol table, in its own header, or in a fractal heap. */
import type { Cursor } from '../cursor.ts';
import { type Hdf5File, MESSAGE } from './file.ts';
import { newTreeRecords, oldTreeEntries } from './trees.ts';

export interface Member {
  name: string;
  /** Undefined for a link by name, to this file or another. */
  address?: number;
}

function fromSymbolTable(file: Hdf5File, message: Cursor): Member[] {
  const tree = file.address(message);
  const heap = file.at(file.address(message)).expect('HEAP');
  const size = heap.skip(4).unsigned(file.lengthSize);
  const names = file.at(file.address(heap.skip(file.lengthSize))).part(size);
  return oldTreeEntries(file, tree, file.lengthSize).flatMap((entry) => {
    const node = file.enter(file.address(entry.skip(file.lengthSize))).expect('SNOD');
    return Array.from({ length: node.skip(2).unsigned(2) }, () => {
      const symbol = node.part(file.lengthSize + file.addressSize + 24);
      return { name: names.jump(symbol.unsigned(file.lengthSize)).text(), address: file.address(symbol) };
    });
  });
}

function fromLink(file: Hdf5File, link: Cursor): Member {
  const flags = link.skip(1).unsigned(1);
  const byName = link.unsigned(flags & 8 ? 1 : 0);
  link.skip((flags & 4 ? 8 : 0) + (flags & 16 ? 1 : 0));
  const name = link.text(link.unsigned(1 << (flags & 3)));
  return { name, address: byName ? undefined : file.address(link) };
}

/** Returns a function that finds an object by its heap ID. */
function fractalHeap(file: Hdf5File, address: number): (id: Cursor) => Cursor {
  const { addressSize, lengthSize } = file;
  const header = file.at(address).expect('FRHP');
  const width = header.skip(10 + 10 * lengthSize + 2 * addressSize).unsigned(2);
  const [firstSize, largestDirect] = header.list(2, lengthSize);
  const offsetSize = Math.ceil(header.unsigned(2) / 8);
  const root = file.address(header.skip(2));
  const rootIsTable = header.unsigned(2) > 0;
  if (width * firstSize === 0 || firstSize > largestDirect || offsetSize > 8)
    throw header.damaged('this is no heap');

  return (id) => {
    let offset = id.skip(1).unsigned(offsetSize);
    let block = file.at(root);
    for (let isTable = rootIsTable; isTable;) {
      // The blocks of the first two rows are of one size, which then doubles with each row.
      const row = offset < width * firstSize ? 0 : Math.floor(Math.log2(offset / width / firstSize)) + 1;
      const size = firstSize * 2 ** Math.max(row - 1, 0);
      const column = Math.floor(offset / size) % width;
      block.expect('FHIB').skip(1 + addressSize + offsetSize + (row * width + column) * addressSize);
      block = file.at(file.address(block));
      offset %= size;
      isTable = size > largestDirect;
    }
    return block.skip(offset);
  };
}

function fromHeap(file: Hdf5File, info: Cursor): Member[] {
  const heap = file.address(info.skip(info.skip(1).unsigned(1) & 1 ? 8 : 0));
  if (heap === undefined) return [];
  const find = fractalHeap(file, heap);
  return newTreeRecords(file, file.address(info)).map((record) => fromLink(file, find(record.skip(4))));
}

/** In the order of their names. */
export function membersOf(file: Hdf5File, group: number): Member[] {
  return [
    ...file.messages(group, MESSAGE.symbolTable).flatMap((message) => fromSymbolTable(file, message)),
    ...file.messages(group, MESSAGE.link).map((message) => fromLink(file, message)),
    ...file.messages(group, MESSAGE.linkInfo).flatMap((message) => fromHeap(file, message)),
  ].sort((a, b) => (a.name < b.name ? -1 : 1));
}
