import bytes from './resident.generated.ts';
import { Machine } from './machine.ts';

/** The arguments are those of likelihood.as.ts, factor.as.ts and series-*.as.ts. */
interface ResidentKernels {
  weighCells(...addresses: number[]): void;
  factorToDiagonals(factor: number, levels: number, rank: number, out: number): number;
  diagonalsTimesFactor(...addresses: number[]): void;
  scaleSeries(layout: number, columns: number, tilt: number, pivot: number, valued: boolean): number;
  weighSeries(layout: number, columns: number, ...strengthsAndWishes: (number | boolean)[]): number;
  pullSeries(layout: number, columns: number, pivot: number, ...pulls: number[]): void;
}

const machine = new Machine<ResidentKernels>(bytes);

/** Kernels whose memory keeps large tables from one call to the next. */
export const residentKernels = machine.kernels;

/** That memory, at least `length` doubles long and starting with `image`. */
export const memoryHolding = (image: Float64Array, length: number) => machine.holding(image, length);
