/** `#zlib` in Node, whose DecompressionStream takes three times as long, since it gives 16 kB at a time. */
// eslint-disable-next-line no-restricted-imports
import { crc32, createGunzip, createInflate, inflateSync } from 'node:zlib';
import type * as web from './zlib-web.ts';

export { crc32 };

const LEAST_PIECE_BYTES = 1 << 10;

/** So little, as in a chunk of HDF5, is unpacked in one call, since a stream costs nearly as much as the work. */
const FEW_BYTES = 1 << 16;

/** With a byte to spare, the first piece is the whole. */
const optionsFor = (size: number) => ({ chunkSize: Math.max(size + 1, LEAST_PIECE_BYTES) });

function streamOf(...[parts, format, size]: Parameters<typeof web.inflating>) {
  const stream = (format === 'gzip' ? createGunzip : createInflate)(optionsFor(size));
  for (const part of parts) stream.write(part);
  return stream.end();
}

export const inflating: typeof web.inflating = async function* (parts, format, size) {
  const isSmall = format === 'deflate' && parts.length === 1 && parts[0].length <= FEW_BYTES;
  yield* isSmall ? [inflateSync(parts[0], optionsFor(size))] : streamOf(parts, format, size);
};

/** Node goes on from member to member, but takes a zero after one for the end of the file. */
export const gunzipping: typeof web.gunzipping = async function* (bytes, size) {
  const stream = streamOf([bytes], 'gzip', size);
  yield* stream;
  return stream.bytesWritten;
};
