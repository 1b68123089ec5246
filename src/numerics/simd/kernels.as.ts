// AssemblyScript: the inner loops that need vector instructions. Pointers are byte offsets.
export { butterfly, multiply } from './multiply.as';
export { countSectors, FREE, largest, mix, NOISE, PHASES, QUADRATURES } from './readings.as';
export { BIN_COUNTS, BIN_WEIGHTS, HEIGHT_TAPS, mergeRays, RAY_TAPS, RAYS, spread } from './spread.as';
export { spreadWaves } from './lattice.as';
export { invert } from './invert.as';
export { shiftPhotons } from './photon-shift.as';
