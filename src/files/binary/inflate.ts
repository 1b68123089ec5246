import type { Progress } from '../table.ts';
import type { Cursor } from './cursor.ts';

/** Browsers unpack all that they are given at once, which can be a thousand times as much. */
const PIECE_BYTES = 1 << 16;
const BYTES_A_REPORT = 1 << 22;

/** Deflate cannot pack more tightly than this. */
export const BEST_RATIO = 1032;

/** A zip's entry is bare deflate, with its checksum and size stated elsewhere. */
export type Packing = 'gzip' | 'deflate' | { path: string; checksum: number; size: number };

const GZIP_HEADER = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];

/** The rest of a cursor's bytes, unpacked piece by piece. */
export async function* inflating(packed: Cursor, packing: Packing, progress?: Progress) {
  const bytes = packed.bytes.subarray(packed.at);
  // An entry is framed as gzip, which has the same checksum, so that the platform checks it.
  const entry = typeof packing === 'object' ? packing : undefined;
  let fed = 0;
  const reader = new ReadableStream<BufferSource>({
    start(controller) {
      if (entry) controller.enqueue(Uint8Array.from(GZIP_HEADER));
    },
    pull(controller) {
      if (fed < bytes.length)
        return controller.enqueue(new Uint8Array(bytes.subarray(fed, (fed += PIECE_BYTES))));
      if (entry) controller.enqueue(new Uint8Array(Uint32Array.of(entry.checksum, entry.size).buffer));
      controller.close();
    },
  })
    .pipeThrough(new DecompressionStream(packing === 'deflate' ? packing : 'gzip'))
    .getReader();
  try {
    for (let unreported = 0; ;) {
      const { done, value } = await reader.read().catch(() => {
        throw packed.damaged(
          entry
            ? `${entry.path} cannot be unpacked, or does not match its checksum`
            : 'the compressed data that begin there cannot be unpacked',
        );
      });
      if (done) return;
      yield value;
      if ((unreported += value.length) < BYTES_A_REPORT) continue;
      unreported = 0;
      await progress?.(Math.min(fed / bytes.length, 1));
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Unpacks what must come to exactly `size` bytes. */
export async function inflate(packed: Cursor, packing: Packing, size: number, progress?: Progress) {
  const wrongSize = () => packed.damaged(`the compressed data that begin there do not come to ${size} bytes`);
  if (size > BEST_RATIO * packed.left) throw wrongSize();
  const bytes = new Uint8Array(size);
  let at = 0;
  for await (const piece of inflating(packed, packing, progress)) {
    if (at + piece.length > size) throw wrongSize();
    bytes.set(piece, at);
    at += piece.length;
  }
  if (at < size) throw wrongSize();
  return bytes;
}
