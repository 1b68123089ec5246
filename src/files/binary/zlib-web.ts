/** `#zlib` in a browser; see "imports" in package.json. */
export { crc32 } from './crc.ts';

/** Browsers unpack all that they are given at once, which can be a thousand times as much. */
const PIECE_BYTES = 1 << 16;

/** Unpacks the joined `parts` piece by piece. `size` is how much is expected. */
type Inflating = (parts: Uint8Array[], format: 'gzip' | 'deflate', size: number) => AsyncIterable<Uint8Array>;

function* piecesOf(parts: Uint8Array[]) {
  for (const part of parts)
    for (let at = 0; at < part.length; at += PIECE_BYTES)
      yield new Uint8Array(part.subarray(at, at + PIECE_BYTES));
}

export const inflating: Inflating = async function* (parts, format) {
  const pieces = piecesOf(parts);
  const reader = new ReadableStream<BufferSource>({
    pull(controller) {
      const { done, value } = pieces.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  })
    .pipeThrough(new DecompressionStream(format))
    .getReader();
  try {
    for (let read; !(read = await reader.read()).done;) yield read.value;
  } finally {
    reader.cancel().catch(() => {});
  }
};

/** Unpacks one or more members from the start of a gzip file, and returns how many of its bytes they took. */
export async function* gunzipping(bytes: Uint8Array, size: number): AsyncGenerator<Uint8Array, number> {
  let given = 0;
  try {
    for await (const piece of inflating([bytes], 'gzip', size)) {
      given += piece.length;
      yield piece;
    }
    return bytes.length;
  } catch {
    // The browser is three times as fast, but fails in the same way on damage and on anything after a member.
    const { firstMember } = await import('./gzip-member.ts');
    return yield* firstMember(bytes, given);
  }
}
