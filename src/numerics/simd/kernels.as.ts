// AssemblyScript: the inner loops that need vector instructions. Pointers are byte offsets.
export { multiply } from './multiply.as';
export { countSectors, largest, mix } from './readings.as';
export { spread } from './spread.as';
export { spreadWaves } from './lattice.as';
export { invert } from './invert.as';
export { shiftPhotons } from './photon-shift.as';
