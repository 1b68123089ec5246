import { zlibSync } from 'fflate';
import { crc32 } from '../../files/binary/crc.ts';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** The signature and the IHDR chunk, with which every PNG begins. */
const HEAD_BYTES = 33;
const METRES_AN_INCH = 0.0254;

const bigEndian = (value: number) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);

function joined(...parts: ArrayLike<number>[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

function chunk(type: string, data: ArrayLike<number>) {
  const body = joined(new TextEncoder().encode(type), data);
  return joined(bigEndian(data.length), body, bigEndian(crc32(body)));
}

/** Opaque pixels, in the byte order of ImageData, as an 8-bit RGB file. */
export function encodePng(pixels: Uint32Array, width: number, height: number): Uint8Array {
  const UP = 2; // The filter that stores each byte less the one above it.
  const rows = new Uint8Array(height * (1 + 3 * width));
  for (let pixel = 0, at = 0; pixel < pixels.length; pixel++) {
    if (pixel % width === 0) rows[at++] = UP;
    const above = pixel < width ? 0 : pixels[pixel - width];
    for (let shift = 0; shift < 24; shift += 8) rows[at++] = (pixels[pixel] >> shift) - (above >> shift);
  }
  const header = [...bigEndian(width), ...bigEndian(height), 8, 2, 0, 0, 0];
  return joined(SIGNATURE, chunk('IHDR', header), chunk('IDAT', zlibSync(rows)), chunk('IEND', []));
}

/** The same file, stating its dots an inch so that it is printed at the size meant. */
export function withResolution(png: Uint8Array, dotsAnInch: number): Uint8Array<ArrayBuffer> {
  const density = bigEndian(Math.round(dotsAnInch / METRES_AN_INCH));
  const stated = chunk('pHYs', [...density, ...density, 1]);
  return joined(png.subarray(0, HEAD_BYTES), stated, png.subarray(HEAD_BYTES));
}
