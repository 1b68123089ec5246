import bytes from './resident.generated.ts';

/** The arguments are those of likelihood.as.ts, factor.as.ts and series-*.as.ts. */
interface ResidentKernels {
  memory: WebAssembly.Memory;
  weighCells(...addresses: number[]): void;
  factorToDiagonals(factor: number, levels: number, rank: number, out: number): number;
  diagonalsTimesFactor(...addresses: number[]): void;
  scaleSeries(layout: number, columns: number, tilt: number, pivot: number, valued: boolean): number;
  weighSeries(layout: number, columns: number, ...strengthsAndWishes: (number | boolean)[]): number;
  pullSeries(layout: number, columns: number, pivot: number, ...pulls: number[]): void;
}

/** Kernels whose memory keeps large tables from one call to the next. */
export const residentKernels = new WebAssembly.Instance(new WebAssembly.Module(bytes))
  .exports as unknown as ResidentKernels;

const PAGE_BYTES = 65536;
let heap = new Float64Array(residentKernels.memory.buffer);
let resident: Float64Array | undefined;

/** That memory, at least `length` doubles long and starting with `image`, which is copied only if it is new. */
export function memoryHolding(image: Float64Array, length: number): Float64Array {
  if (length > heap.length) {
    residentKernels.memory.grow(Math.ceil((8 * (length - heap.length)) / PAGE_BYTES));
    heap = new Float64Array(residentKernels.memory.buffer);
  }
  if (resident !== image) heap.set(image);
  resident = image;
  return heap;
}
