/** `#zlib` in Node, whose DecompressionStream takes three times as long, since it gives 16 kB at a time. */
// eslint-disable-next-line no-restricted-imports
import { crc32, createGunzip, createInflate } from 'node:zlib';
import type * as web from './zlib-web.ts';

export { crc32 };

const LEAST_PIECE_BYTES = 1 << 10;

export const inflating = ((parts, format, size) => {
  // With a byte to spare, the first piece is the whole.
  const chunkSize = Math.max(size + 1, LEAST_PIECE_BYTES);
  const stream = (format === 'gzip' ? createGunzip : createInflate)({ chunkSize });
  for (const part of parts) stream.write(part);
  return stream.end();
}) satisfies typeof web.inflating;

/** Node goes on from member to member, but takes a zero after one for the end of the file. */
export const gunzipping: typeof web.gunzipping = async function* (bytes, size) {
  const stream = inflating([bytes], 'gzip', size);
  yield* stream;
  return stream.bytesWritten;
};
