import { crc32, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { Cursor } from './cursor.ts';
import { firstMember } from './gzip-member.ts';

/** Many pieces long, packed or not. */
const plain = Buffer.from(Float64Array.from({ length: 600_000 }, (_, i) => Math.sin(i)).buffer);
const [deflated, raw, gzipped] = [deflateSync, deflateRawSync, gzipSync].map((pack) => pack(plain));
const entry = { path: 'x.npy', checksum: crc32(plain) };
const cursor = (bytes: Uint8Array) => new Cursor('run', bytes);

describe.each(['node', 'web'])('with the zlib of the %s', (platform) => {
  let inflate, gunzip;
  beforeAll(async () => {
    vi.resetModules();
    // Node's DecompressionStream takes what a browser's refuses, so e2e/files.spec.ts tests that part.
    vi.doMock('#zlib', async () => ({
      ...(await vi.importActual(`./zlib-${platform}.ts`)),
      ...(platform === 'web' && { gunzipping: (bytes: Uint8Array) => firstMember(bytes) }),
    }));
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

  const unpacked = async (...parts: Uint8Array[]) =>
    Buffer.from((await gunzip({ name: 'run.gz', bytes: Buffer.concat(parts) })).bytes);

  test.each([1, 3, 4, 512, 70_000])('%i zeros after and between members are passed over', async (count) => {
    const zeros = Buffer.alloc(count);
    const bytes = await unpacked(gzipSync('1\n'), zeros, gzipped, zeros, gzipSync(''), zeros);
    expect(Buffer.concat([Buffer.from('1\n'), plain]).equals(bytes)).toBe(true);
  });

  test.each([0, 1, 9])('members of level %i may end anywhere in a piece', async (level) => {
    const parts = Array.from({ length: 40 }, (_, i) => plain.subarray(0, (level ? 68_000 : 65_500) + i));
    const bytes = await unpacked(...parts.map((part) => gzipSync(part, { level })));
    expect(Buffer.concat(parts).equals(bytes)).toBe(true);
  });

  test('stored zeros are not taken for the trailer of an empty member', async () => {
    const zeros = Buffer.alloc(300_000);
    const stored = gzipSync(zeros, { level: 0 });
    expect(Buffer.concat([zeros, plain]).equals(await unpacked(stored, gzipped))).toBe(true);
    for (const cut of [stored.subarray(0, 100), Buffer.concat([stored.subarray(0, 10), zeros])])
      await expect(unpacked(gzipped, cut)).rejects.toThrow('run.gz is cut off or damaged');
  });

  test('a member may hold what looks like a header', async () => {
    const inner = gzipSync('1\n');
    const outer = gzipSync(inner, { level: 0 });
    expect(Buffer.concat([inner, inner]).equals(await unpacked(outer, outer))).toBe(true);
  });

  test('a small stream is checked as a large one is', async () => {
    const small = plain.subarray(0, 5000);
    const packed = deflateSync(small);
    expect(small.equals(await inflate(cursor(packed), 'deflate', 5000))).toBe(true);
    for (const size of [4999, 5001])
      await expect(inflate(cursor(packed), 'deflate', size)).rejects.toThrow('do not come to');
    await expect(inflate(cursor(packed.subarray(0, -2)), 'deflate', 5000)).rejects.toThrow(
      'cannot be unpacked',
    );
  });

  test('a header may have every optional field', async () => {
    const header = Buffer.from('\x1f\x8b\x08\x1e\0\0\0\0\0\x03\x02\0\0\0name\0comment\0', 'latin1');
    const check = new Uint8Array(Uint16Array.of(crc32(header)).buffer);
    expect(String(await unpacked(header, check, gzipSync('1\n').subarray(10)))).toBe('1\n');
  });

  test('a cut anywhere in a member, a wrong trailer and other bytes after it are named', async () => {
    const member = gzipSync('0.5,1.5\n'.repeat(9));
    const cut = Array.from({ length: member.length - 1 }, (_, i) => member.subarray(0, i + 1));
    const wrong = [8, 4].map((back) => member.map((byte, at) => byte ^ Number(at === member.length - back)));
    for (const last of [...cut, ...wrong, Buffer.from('more'), Buffer.from('\0more')])
      await expect(unpacked(member, last)).rejects.toThrow('run.gz is cut off or damaged');
    await expect(unpacked(wrong[0], member)).rejects.toThrow('run.gz is cut off or damaged');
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
