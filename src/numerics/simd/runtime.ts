import bytes from './kernels.generated.ts';
import { Machine } from './machine.ts';

type Place =
  | 'PHASES'
  | 'QUADRATURES'
  | 'NOISE'
  | 'FREE'
  | 'HEIGHT_TAPS'
  | 'RAY_TAPS'
  | 'BIN_COUNTS'
  | 'BIN_WEIGHTS'
  | 'RAYS';

interface Kernels extends Record<Place, { value: number }> {
  largest(values: number, count: number): number;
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
    first: number,
    count: number,
    phaseLimit: number,
    quadratureLimit: number,
    rays: number,
    stride: number,
    scale: number,
    weighted: boolean,
  ): number;
  mergeRays(rays: number, stride: number, circles: number): void;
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
  butterfly(first: number, second: number, count: number): void;
  multiply(a: number, b: number, c: number, rows: number, inner: number, columns: number): void;
}

const machine = new Machine<Kernels>(bytes);

export const { kernels } = machine;

/** The kernels' memory, at least `length` doubles long. Its contents last only until the next caller. */
export const scratch = (length: number) => machine.heap(length);

/** Gives back what an unusually large job took. */
export const trimScratch = () => machine.shrinkTo(0);
