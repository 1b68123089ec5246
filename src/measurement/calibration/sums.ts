import { Machine } from '../../numerics/simd/machine.ts';
import bytes from './sums.generated.ts';

/** The arguments are those of sums.as.ts. */
type Kernels = Record<'addToSectors' | 'score' | 'sumProducts', (...values: number[]) => void>;

/** Its memory lasts only until the next caller. */
export const summing = new Machine<Kernels>(bytes);
