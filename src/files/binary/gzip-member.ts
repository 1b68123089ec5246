/** A gzip file can be several joined. A browser's own unpacker refuses that, and does not say where one ends. */
import { Inflate } from 'fflate';
import { crc32 } from './crc.ts';
import { Cursor } from './cursor.ts';

const GZIP_OF_DEFLATE = 0x088b1f;
const [HEADER_CHECK, EXTRA, NAME, COMMENT] = [2, 4, 8, 16];

/** All that is given is unpacked at once, and can be a thousand times as much. */
const PIECE_BYTES = 1 << 16;

/** fflate's own state: the final block has begun, a block is open, the bits used of the input that is left. */
interface Reached {
  s: { f?: number; l?: unknown; p: number };
  p: Uint8Array;
}

function skipHeader(member: Cursor) {
  if (member.unsigned(3) !== GZIP_OF_DEFLATE) throw new Error('No gzip header');
  const flags = member.unsigned(1);
  member.skip(6);
  if (flags & EXTRA) member.skip(member.unsigned(2));
  for (const text of [NAME, COMMENT]) if (flags & text) member.text();
  if (flags & HEADER_CHECK) member.skip(2);
}

/** Unpacks the first member piece by piece, from byte `from` of its contents, and returns how many of the bytes it took. */
export function* firstMember(bytes: Uint8Array, from = 0): Generator<Uint8Array, number> {
  const member = new Cursor('', bytes);
  skipHeader(member);
  const pieces: Uint8Array[] = [];
  const inflater = new Inflate((piece) => pieces.push(piece));
  const reached = inflater as unknown as Reached;
  let [checksum, size] = [0, 0];
  while (!reached.s.f || reached.s.l) {
    inflater.push(member.take(Math.min(member.left || 1, PIECE_BYTES)));
    for (const piece of pieces.splice(0)) {
      checksum = crc32(piece, checksum);
      yield piece.subarray(Math.max(from - size, 0));
      size += piece.length;
    }
  }
  const trailer = member.jump(member.at - reached.p.length + Math.ceil(reached.s.p / 8));
  if (trailer.unsigned(4) !== checksum || trailer.unsigned(4) !== size) throw new Error('Wrong checksum');
  return trailer.at;
}
