/** A gzip file can be several joined. A browser's own unpacker refuses that, and does not say where one ends. */
import { Inflate } from 'fflate';
import { crc32 } from './crc.ts';
import { Cursor } from './cursor.ts';

const GZIP_OF_DEFLATE = 0x088b1f;
const [HEADER_CHECK, EXTRA, NAME, COMMENT] = [2, 4, 8, 16];

/** All that is given is unpacked at once, and can be a thousand times as much. */
const PIECE_BYTES = 1 << 16;

/** A stored block gives nothing until it is whole, and is a little longer than a piece. */
const SILENT_PIECES = 2;

function skipHeader(member: Cursor) {
  if (member.unsigned(3) !== GZIP_OF_DEFLATE) throw new Error('No gzip header');
  const flags = member.unsigned(1);
  member.skip(6);
  if (flags & EXTRA) member.skip(member.unsigned(2));
  for (const text of [NAME, COMMENT]) if (flags & text) member.text();
  if (flags & HEADER_CHECK) member.skip(2);
}

/** Unpacks a deflate stream, and leaves the cursor up to a few pieces past its end. Throws if it has none. */
function* unpacked(stream: Cursor): Generator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const inflater = new Inflate((piece) => piece.length && pieces.push(piece));
  for (let silent = 0; stream.left && silent < SILENT_PIECES;) {
    inflater.push(stream.take(Math.min(stream.left, PIECE_BYTES)));
    silent = pieces.length ? 0 : silent + 1;
    yield* pieces.splice(0);
  }
  inflater.push(new Uint8Array(), true);
}

function holdsWholeStream(bytes: Uint8Array): boolean {
  try {
    for (const pieces = unpacked(new Cursor('', bytes)); !pieces.next().done;);
    return true;
  } catch {
    return false;
  }
}

/**
 * Unpacks the first member piece by piece, from byte `from` of its contents, and returns how many of the bytes it took.
 * fflate does not say where it ends either, so its trailer is sought: the checksum and size of what came out.
 */
export function* firstMember(bytes: Uint8Array, from = 0): Generator<Uint8Array, number> {
  const member = new Cursor('', bytes);
  skipHeader(member);
  const start = member.at;
  let [checksum, size] = [0, 0];
  for (const piece of unpacked(member)) {
    checksum = crc32(piece, checksum);
    yield piece.subarray(Math.max(from - size, 0));
    size += piece.length;
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const last = Math.min(member.at, bytes.length - 8);
  let passedHeader = false;
  for (let at = Math.max(member.at - (SILENT_PIECES + 2) * PIECE_BYTES, start); at <= last; at++) {
    const word = view.getUint32(at, true);
    if (word === checksum && view.getUint32(at + 4, true) === size) {
      // If its own is damaged, this may be the trailer of a later member with the same contents.
      if (passedHeader && holdsWholeStream(bytes.subarray(start, at - 1))) break;
      return at + 8;
    }
    passedHeader ||= (word & 0xffffff) === GZIP_OF_DEFLATE;
  }
  throw new Error('Wrong checksum');
}
