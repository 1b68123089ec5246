import bytes from './kernels.generated.ts';

interface Kernels {
  memory: WebAssembly.Memory;
  largest(values: number, count: number): number;
  countPhases(phase: number, count: number, counts: number): void;
  mix(values: number, noise: number, count: number, signal: number, vacuum: number): void;
  countSectors(
    phase: number,
    quadrature: number,
    count: number,
    sectors: number,
    bins: number,
    scale: number,
    counts: number,
    moments: number,
  ): void;
  spread(
    phase: number,
    quadrature: number,
    count: number,
    grid: number,
    stride: number,
    angles: number,
    scale: number,
    taps: number,
    weights: number,
  ): void;
  spreadWaves(
    nodes: number,
    count: number,
    radius: number,
    weight: number,
    taps: number,
    lattice: number,
    side: number,
  ): void;
  invert(
    uniforms: number,
    rows: number,
    count: number,
    tables: number,
    guides: number,
    first: number,
    spacing: number,
  ): void;
  shiftPhotons(
    from: number,
    to: number,
    amplitudes: number,
    levels: number,
    lostShare: number,
    raise: boolean,
  ): void;
  multiply(a: number, b: number, c: number, rows: number, inner: number, columns: number): void;
}

export const kernels = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as unknown as Kernels;

const PAGE_BYTES = 65536;
let heap = new Float64Array(kernels.memory.buffer);

/** The kernels' memory, at least `length` doubles long. Its contents last only until the next caller. */
export function scratch(length: number): Float64Array {
  if (length > heap.length) {
    kernels.memory.grow(Math.ceil((8 * (length - heap.length)) / PAGE_BYTES));
    heap = new Float64Array(kernels.memory.buffer);
  }
  return heap;
}
