/** Table k holds the effect of a byte that k more bytes follow. */
const TABLES = new Int32Array(8 * 256);
for (let at = 0; at < TABLES.length; at++) {
  let crc = at < 256 ? at : TABLES[at - 256];
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  TABLES[at] = crc;
}

const effectOf = (word: number, followers: number) =>
  TABLES[256 * (followers + 3) + (word & 255)] ^
  TABLES[256 * (followers + 2) + ((word >>> 8) & 255)] ^
  TABLES[256 * (followers + 1) + ((word >>> 16) & 255)] ^
  TABLES[256 * followers + (word >>> 24)];

/** Zip's checksum, eight bytes at a time. `before` is that of the bytes so far. */
export function crc32(bytes: Uint8Array, before = 0): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = ~before;
  let i = 0;
  for (; i + 8 <= bytes.length; i += 8)
    crc = effectOf(crc ^ view.getInt32(i, true), 4) ^ effectOf(view.getInt32(i + 4, true), 0);
  for (; i < bytes.length; i++) crc = TABLES[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}
