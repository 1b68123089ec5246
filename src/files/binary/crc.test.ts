import { crc32 as theirs } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crc32 } from './crc.ts';

test('the checksum is zlib’s, wherever the bytes begin', () =>
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 100, size: 'max' }), fc.nat(8), (bytes, from) => {
      expect(crc32(bytes.subarray(from))).toBe(theirs(bytes.subarray(from)));
    }),
  ));
