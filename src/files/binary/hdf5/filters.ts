/** Undoes what was done to a chunk before it was stored. */
import type { Cursor } from '../cursor.ts';
import { inflate } from '../inflate.ts';

export interface Filter {
  id: number;
  name: string;
}

type Undo = (stored: Cursor, size: number, elementSize: number) => Uint8Array | Promise<Uint8Array>;

const FLETCHER = 3;
const NAMES: Record<number, string> = { 4: 'szip', 5: 'nbit', 6: 'scaleoffset' };

/** Moves four bytes of each of the first `count` elements, a multiple of four, by transposing squares of 4 × 4 bytes. */
function interleave(planes: DataView, plane: number, elements: DataView, step: number, count: number) {
  for (let from = 0, to = 0; from < count; from += 4, to += 4 * step) {
    const a = planes.getInt32(from, true);
    const b = planes.getInt32(from + plane, true);
    const c = planes.getInt32(from + 2 * plane, true);
    const d = planes.getInt32(from + 3 * plane, true);
    const evenLow = (a & 0xff00ff) | ((b & 0xff00ff) << 8);
    const oddLow = ((a >> 8) & 0xff00ff) | (b & ~0xff00ff);
    const evenHigh = (c & 0xff00ff) | ((d & 0xff00ff) << 8);
    const oddHigh = ((c >> 8) & 0xff00ff) | (d & ~0xff00ff);
    elements.setInt32(to, (evenLow & 0xffff) | (evenHigh << 16), true);
    elements.setInt32(to + step, (oddLow & 0xffff) | (oddHigh << 16), true);
    elements.setInt32(to + 2 * step, (evenLow >>> 16) | (evenHigh & ~0xffff), true);
    elements.setInt32(to + 3 * step, (oddLow >>> 16) | (oddHigh & ~0xffff), true);
  }
}

/** The first bytes of all the elements are stored together, then the second, and so on. */
function unshuffle({ bytes }: Cursor, _: number, elementSize: number): Uint8Array {
  const plain = new Uint8Array(bytes);
  const viewOf = ({ buffer, byteOffset }: Uint8Array, at: number) => new DataView(buffer, byteOffset + at);
  const count = Math.floor(bytes.length / elementSize);
  const [places, elements] = [elementSize & ~3, count & ~3];
  for (let place = 0; place < places && elements > 0; place += 4)
    interleave(viewOf(bytes, place * count), count, viewOf(plain, place), elementSize, elements);
  for (let place = 0; place < elementSize && count > 0; place++)
    for (let i = place < places ? elements : 0; i < count; i++)
      plain[i * elementSize + place] = bytes[place * count + i];
  return plain;
}

function checkFletcher(stored: Cursor): Uint8Array {
  const bytes = stored.take(stored.left - 4);
  let [sum, sumOfSums] = [0, 0];
  for (let i = 0; i < bytes.length; i += 2) {
    sum = (sum + 256 * bytes[i] + (bytes[i + 1] ?? 0)) % 65535;
    sumOfSums = (sumOfSums + sum) % 65535;
  }
  if (stored.unsigned(2) % 65535 === sum && stored.unsigned(2) % 65535 === sumOfSums) return bytes;
  throw stored.jump(0).damaged('the chunk there does not match its checksum');
}

/** h5py's LZF: runs of bytes as they are, and copies of earlier ones. */
function unpackLzf(stored: Cursor, size: number): Uint8Array {
  const { bytes } = stored;
  const plain = new Uint8Array(size);
  let [from, to] = [0, 0];
  while (from < bytes.length && to < size) {
    const control = bytes[from++];
    if (control < 32) {
      for (const end = to + control + 1; to < end;) plain[to++] = bytes[from++];
    } else {
      const end = to + 2 + (control >> 5) + (control >> 5 === 7 ? bytes[from++] : 0);
      const back = ((control & 31) << 8) + bytes[from++] + 1;
      if (back > to) break;
      for (; to < end; to++) plain[to] = plain[to - back];
    }
  }
  if (from !== bytes.length || to !== size) throw stored.damaged('the chunk there cannot be unpacked');
  return plain;
}

const UNDO: Record<number, Undo> = {
  1: (stored, size) => inflate(stored, 'deflate', size),
  2: unshuffle,
  [FLETCHER]: checkFletcher,
  32000: unpackLzf,
};

export const isKnown = ({ id }: Filter) => id in UNDO;

export function readFilters(message: Cursor): Filter[] {
  const [version, count] = message.list(2, 1);
  message.skip(version === 1 ? 6 : 0);
  return Array.from({ length: count }, () => {
    const id = message.unsigned(2);
    const nameLength = message.unsigned(version === 1 || id > 255 ? 2 : 0);
    const values = message.skip(2).unsigned(2);
    const name = message
      .text(nameLength)
      .split(/[^\w ]/)[0]
      .slice(0, 30);
    message.skip(4 * (values + (version === 1 ? values % 2 : 0)));
    return { id, name: NAMES[id] ?? (name || `filter ${id}`) };
  });
}

/** The `size` bytes of a chunk. */
export async function unfilter(stored: Cursor, filters: Filter[], size: number, elementSize: number) {
  let { bytes } = stored;
  for (let k = filters.length - 1; k >= 0; k--) {
    const checksums = filters.slice(0, k).filter(({ id }) => id === FLETCHER).length;
    bytes = await UNDO[filters[k].id](stored.unpacked(bytes), size + 4 * checksums, elementSize);
  }
  return stored.unpacked(bytes).take(size);
}
