/** Compressed data, unpacked no further than a known size or the limit. */
import { gunzipping, inflating } from '#zlib';
import { MAX_BYTES, unpacksPastLimit } from '../limits.ts';
import { BYTES_A_REPORT, type NamedBytes, type Progress } from '../table.ts';
import { Cursor } from './cursor.ts';

/** Deflate cannot pack more tightly than this. */
export const BEST_RATIO = 1032;

/** A zip's entry is bare deflate, with its checksum stated elsewhere. */
type Packing = 'gzip' | 'deflate' | { path: string; checksum: number };

const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255);

/** Tapes and some writers pad a member with zeros. */
async function* membersOf(bytes: Uint8Array, size: number) {
  for (let at = 0; at < bytes.length;) {
    at += yield* gunzipping(bytes.subarray(at), size);
    while (bytes[at] === 0) at++;
  }
}

/** The rest of a cursor's bytes, unpacked piece by piece. `size` is how much is expected. */
export async function* piecesOf(packed: Cursor, packing: Packing, size: number) {
  const bytes = packed.bytes.subarray(packed.at);
  try {
    if (packing === 'gzip') yield* membersOf(bytes, size);
    else if (packing === 'deflate') yield* inflating([bytes], packing, size);
    else {
      // An entry is framed as gzip, which has the same checksum, so that the platform checks it.
      const trailer = new Uint8Array(Uint32Array.of(packing.checksum, size).buffer);
      yield* inflating([GZIP_HEADER, bytes, trailer], 'gzip', size);
    }
  } catch {
    throw packed.damaged(
      typeof packing === 'string'
        ? 'the compressed data that begin there cannot be unpacked'
        : `${packing.path} cannot be unpacked, or does not match its checksum`,
    );
  }
}

/** The pieces joined if they come to `size` bytes, and otherwise their length, which is counted up to `limit`. */
async function joined(pieces: AsyncIterable<Uint8Array>, size: number, limit: number, progress?: Progress) {
  let bytes: Uint8Array | undefined;
  let [length, reported] = [0, 0];
  for await (const piece of pieces) {
    if (length === 0 && piece.length === size) bytes = piece;
    else if (length + piece.length <= size) (bytes ??= new Uint8Array(size)).set(piece, length);
    if ((length += piece.length) > limit) break;
    if (length < reported + BYTES_A_REPORT) continue;
    await progress?.(Math.min((reported = length) / size, 1));
  }
  return length === size ? (bytes ?? new Uint8Array()) : length;
}

/** Unpacks what must come to exactly `size` bytes. */
export async function inflate(packed: Cursor, packing: Packing, size: number, progress?: Progress) {
  const possible = size <= BEST_RATIO * packed.left;
  const bytes = possible && (await joined(piecesOf(packed, packing, size), size, size, progress));
  if (bytes instanceof Uint8Array) return bytes;
  throw packed.damaged(`the compressed data that begin there do not come to ${size} bytes`);
}

/** The size that a gzip file states is wrong if it has several members or padding, and then it is unpacked a second time. */
export async function gunzip({ name, bytes }: NamedBytes, progress?: Progress): Promise<NamedBytes> {
  const packed = new Cursor(name, bytes);
  const stated = packed.jump(Math.max(bytes.length - 4, 0)).unsigned(4);
  const size = stated <= Math.min(BEST_RATIO * bytes.length, MAX_BYTES) ? stated : 0;
  const found = await joined(
    piecesOf(packed, 'gzip', Math.max(size, bytes.length)),
    size,
    MAX_BYTES,
    progress,
  );
  if (typeof found === 'number' && found > MAX_BYTES) throw unpacksPastLimit(name);
  const unpacked = typeof found === 'number' ? await inflate(packed, 'gzip', found, progress) : found;
  return { name: name.replace(/\.gz$/i, ''), bytes: unpacked };
}
