import { spreadIndex } from '../../numerics/spread-index.ts';

/** A copy of up to `most` readings from all along the run. A loop that does nothing else fetches many from memory at once. */
export function sampleOf(phases: Float64Array, readings: Float64Array, most: number) {
  const count = Math.min(phases.length, most);
  const [phase, quadrature] = [new Float64Array(count), new Float64Array(count)];
  for (let i = 0; i < count; i++) {
    const at = spreadIndex(i, count, phases.length);
    phase[i] = phases[at];
    quadrature[i] = readings[at];
  }
  return { phase, quadrature };
}
