/** The two kinds of B-tree, which list a group's members and a data set's chunks. */
import type { Cursor } from '../cursor.ts';
import { type Hdf5File, widthFor } from './file.ts';

/** Each entry of the leaves of a version 1 tree: its key, then its address. */
export function oldTreeEntries(file: Hdf5File, root: number | undefined, keySize: number): Cursor[] {
  const nodes = [root];
  const entries: Cursor[] = [];
  for (const address of nodes) {
    const node = file.enter(address).expect('TREE');
    const [level, count] = [node.skip(1).unsigned(1), node.unsigned(2)];
    node.skip(2 * file.addressSize);
    for (let k = 0; k < count; k++) {
      const entry = node.part(keySize + file.addressSize);
      if (level === 0) entries.push(entry);
      else nodes.push(file.address(entry.skip(keySize)));
    }
  }
  return entries;
}

/** A node's signature, version, type and checksum. */
const NODE_OVERHEAD = 10;

/** The records of a version 2 tree, in no particular order. */
export function newTreeRecords(file: Hdf5File, address: number | undefined): Cursor[] {
  const header = file.enter(address).expect('BTHD').skip(2);
  const room = header.unsigned(4) - NODE_OVERHEAD;
  const [recordSize, rootDepth] = header.list(2, 2);
  if (recordSize === 0 || rootDepth > 16) throw header.damaged('this is no B-tree');
  const root = { address: file.address(header.skip(2)), count: header.unsigned(2), depth: rootDepth };

  // A pointer counts its child's records, and those of all below the child, in as few bytes as could be needed.
  let capacity = Math.floor(room / recordSize);
  const countSize = widthFor(capacity);
  const totalSizes = [0];
  for (let depth = 1; depth < rootDepth; depth++) {
    const pointerSize = file.addressSize + countSize + totalSizes[depth - 1];
    const records = Math.floor((room - pointerSize) / (recordSize + pointerSize));
    capacity = (records + 1) * capacity + records;
    totalSizes.push(widthFor(capacity));
  }

  const nodes = root.count ? [root] : [];
  const records: Cursor[] = [];
  for (const { address, count, depth } of nodes) {
    const node = file.enter(address).expect(depth ? 'BTIN' : 'BTLF');
    node.skip(2);
    for (let k = 0; k < count; k++) records.push(node.part(recordSize));
    for (let k = 0; depth && k <= count; k++) {
      nodes.push({ address: file.address(node), count: node.unsigned(countSize), depth: depth - 1 });
      node.skip(totalSizes[depth - 1]);
    }
  }
  return records;
}
