import { crc32, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { Cursor } from './cursor.ts';

/** Many pieces long, packed or not. */
const plain = Buffer.from(Float64Array.from({ length: 600_000 }, (_, i) => Math.sin(i)).buffer);
const [deflated, raw, gzipped] = [deflateSync, deflateRawSync, gzipSync].map((pack) => pack(plain));
const entry = { path: 'x.npy', checksum: crc32(plain) };
const cursor = (bytes: Uint8Array) => new Cursor('run', bytes);

describe.each(['node', 'web'])('with the zlib of the %s', (platform) => {
  let inflate, gunzip;
  beforeAll(async () => {
    vi.resetModules();
    vi.doMock('#zlib', () => vi.importActual(`./zlib-${platform}.ts`));
    ({ inflate, gunzip } = await import('./inflate.ts'));
  });

  test('each packing gives the same bytes', async () => {
    expect(plain.equals(await inflate(cursor(deflated), 'deflate', plain.length))).toBe(true);
    expect(plain.equals(await inflate(cursor(raw), entry, plain.length))).toBe(true);
    expect(plain.equals((await gunzip({ name: 'run.gz', bytes: gzipped })).bytes)).toBe(true);
  });

  test.each(['', '1\n'])('a gzip file whose last member is %j is read whole', async (last) => {
    const { bytes } = await gunzip({ name: 'run.gz', bytes: Buffer.concat([gzipped, gzipSync(last)]) });
    expect(Buffer.concat([plain, Buffer.from(last)]).equals(bytes)).toBe(true);
  });

  test.each([plain.length - 1, plain.length + 1, 1 << 14, 8])('a stated size of %i is refused', (size) =>
    expect(inflate(cursor(deflated), 'deflate', size)).rejects.toThrow(`do not come to ${size} bytes`),
  );

  test('a wrong checksum and a missing end are named', async () => {
    await expect(inflate(cursor(raw), { ...entry, checksum: 1 }, plain.length)).rejects.toThrow(
      'x.npy cannot be unpacked, or does not match its checksum',
    );
    await expect(inflate(cursor(deflated.subarray(0, -2)), 'deflate', plain.length)).rejects.toThrow(
      'cannot be unpacked',
    );
  });

  test('cancelling is not taken for damage', () =>
    expect(
      inflate(cursor(deflated), 'deflate', plain.length, () => Promise.reject(new Error('Cancelled'))),
    ).rejects.toThrow('Cancelled'));
});
