import type { Progress } from '../table.ts';
import type { Cursor } from './cursor.ts';

/** Browsers unpack all that they are given at once, which can be a thousand times as much. */
const PIECE_BYTES = 1 << 16;
const BYTES_A_REPORT = 1 << 22;

/** Deflate cannot pack more tightly than this. */
export const BEST_RATIO = 1032;

/** The rest of a cursor's bytes, unpacked piece by piece. */
export async function* inflating(packed: Cursor, format: CompressionFormat, progress?: Progress) {
  const bytes = packed.bytes.subarray(packed.at);
  let fed = 0;
  const reader = new ReadableStream<BufferSource>({
    pull(controller) {
      if (fed >= bytes.length) controller.close();
      else controller.enqueue(new Uint8Array(bytes.subarray(fed, (fed += PIECE_BYTES))));
    },
  })
    .pipeThrough(new DecompressionStream(format))
    .getReader();
  try {
    for (let unreported = 0; ;) {
      const { done, value } = await reader.read().catch(() => {
        throw packed.damaged('the compressed data that begin there cannot be unpacked');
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
export async function inflate(packed: Cursor, format: CompressionFormat, size: number, progress?: Progress) {
  const wrongSize = () => packed.damaged(`the compressed data that begin there do not come to ${size} bytes`);
  if (size > BEST_RATIO * packed.left) throw wrongSize();
  const bytes = new Uint8Array(size);
  let at = 0;
  for await (const piece of inflating(packed, format, progress)) {
    if (at + piece.length > size) throw wrongSize();
    bytes.set(piece, at);
    at += piece.length;
  }
  if (at < size) throw wrongSize();
  return bytes;
}
