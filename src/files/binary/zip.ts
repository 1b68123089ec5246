/** Zip archives, after PKWARE's APPNOTE. Sizes are checked before unpacking, and checksums after. */
import { crc32 } from '#zlib';
import { InputError } from '../../parameters/input-error.ts';
import { checkFileSizes } from '../limits.ts';
import type { NamedBytes, Progress } from '../table.ts';
import { Cursor } from './cursor.ts';
import { inflate } from './inflate.ts';
import { sharesOf, sideBySide } from './side-by-side.ts';

const [STORED, DEFLATED] = [0, 8];
const IN_ZIP64_FIELD = 0xffffffff;

/** Folders, and what an operating system leaves in them. */
const LITTER = /(^|\/)(__MACOSX\/.*|\.[^/]*|~\$[^/]*|thumbs\.db|desktop\.ini|)$/i;

interface ZipEntry {
  path: string;
  size: number;
  read(progress?: Progress): Promise<Uint8Array>;
}

function findDirectory(file: Cursor): Cursor {
  const marked = (at: number, mark: number) => at >= 0 && file.jump(at).unsigned(4) === mark;
  let end = file.bytes.length - 22;
  for (const earliest = Math.max(end - 0xffff, 0); !marked(end, 0x06054b50); end--) {
    if (end < earliest) throw file.skip(file.left).damaged('the list of its files is missing from its end');
  }
  const zip64 = marked(end - 20, 0x07064b50);
  const record = zip64 ? file.jump(file.jump(end - 12).unsigned(8)).skip(40) : file.jump(end + 12);
  const [length, start] = record.list(2, zip64 ? 8 : 4);
  return record.jump(start).part(length);
}

function readEntry(file: Cursor, directory: Cursor): ZipEntry {
  const [flags, method] = directory.expect('PK\x01\x02').skip(4).list(2, 2);
  const [checksum, shortPacked, shortSize] = directory.skip(4).list(3, 4);
  const [pathLength, extraLength, commentLength] = directory.list(3, 2);
  const shortStart = directory.skip(8).unsigned(4);
  const path = directory.text(pathLength).replaceAll('\\', '/');
  const extra = directory.part(extraLength);
  directory.skip(commentLength);

  const short = [shortSize, shortPacked, shortStart];
  if (short.includes(IN_ZIP64_FIELD)) while (extra.unsigned(2) !== 1) extra.skip(extra.unsigned(2));
  const wide = extra.jump(Math.min(extra.at + 2, extraLength));
  const [size, packedSize, start] = short.map((value) =>
    value === IN_ZIP64_FIELD ? wide.unsigned(8) : value,
  );

  async function read(progress?: Progress) {
    const name = `${file.name}/${path}`;
    if (flags & 1) throw new InputError(`${name} is locked with a password. Unzip it first.`);
    if (method !== STORED && method !== DEFLATED)
      throw new InputError(`${name} is packed by an unusual method (number ${method}). Unzip it first.`);
    const local = file.jump(start).expect('PK\x03\x04').skip(22);
    const packed = local.skip(local.unsigned(2) + local.unsigned(2)).part(packedSize);
    if (method === DEFLATED && size > 0) return inflate(packed, { path, checksum }, size, progress);
    const bytes = packed.take(size);
    if (crc32(bytes) !== checksum) throw packed.jump(0).damaged(`${path} does not match its checksum`);
    return bytes;
  }
  return { path, size, read };
}

export function zipEntries({ name, bytes }: NamedBytes): ZipEntry[] {
  const file = new Cursor(name, bytes);
  const entries: ZipEntry[] = [];
  for (const directory = findDirectory(file); directory.left;) entries.push(readEntry(file, directory));
  return entries.filter(({ path }) => !LITTER.test(path));
}

/** Each entry under its path in the archive. */
export async function unzip(name: string, entries: ZipEntry[], progress?: Progress): Promise<NamedBytes[]> {
  const size = entries.reduce((sum, entry) => sum + entry.size, 0);
  checkFileSizes([{ name: `${name}, unpacked`, size }]);
  const shareOf = sharesOf(size || 1, progress);
  return sideBySide(entries, async (entry) => {
    const report = shareOf(entry.size);
    const bytes = await entry.read(report);
    await report(1);
    return { name: entry.path, bytes };
  });
}
