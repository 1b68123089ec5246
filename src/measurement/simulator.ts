import { Random } from '../numerics/random.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import { detected, writeQuadratures } from './chunks.ts';
import type { DataSet } from './data-set.ts';
import { QuadratureSampler } from './quadrature-sampler.ts';
import type { Simulation } from './simulation-parameters.ts';

/** At how many phases densities are tabulated when the phase is uniform. Larger states change faster with it. */
const phaseSteps = (rho: DensityMatrix) => Math.min(Math.max(4 * rho.size, 64), 256);

/** What a perfect detector would read. A larger n extends the same sample. */
export function idealReadings(rho: DensityMatrix, { n, seed, phaseCount }: Omit<Simulation, 'eta'>): DataSet {
  const data = { phase: new Float64Array(n), quadrature: new Float64Array(n), eta: 1 };
  const sampler = new QuadratureSampler(rho, phaseCount || phaseSteps(rho), !phaseCount);
  const random = Random.keyed(seed, 'readings');
  if (phaseCount) drawAtFixedPhases(data, sampler, random);
  else drawAtUniformPhases(data, sampler, random);
  return data;
}

function drawAtFixedPhases({ phase, quadrature }: DataSet, sampler: QuadratureSampler, random: Random) {
  const { steps } = sampler;
  sampler.draw(quadrature, (rows, uniforms, from) => {
    for (let i = 0; i < rows.length; i++) {
      rows[i] = (from + i) % steps;
      phase[from + i] = (rows[i] * Math.PI) / steps;
      uniforms[i] = random.uniform();
    }
  });
}

function drawAtUniformPhases({ phase, quadrature }: DataSet, sampler: QuadratureSampler, random: Random) {
  const { steps } = sampler;
  sampler.draw(quadrature, (rows, uniforms, from) => {
    for (let i = 0; i < rows.length; i++) {
      // The phase's last twelve bits choose between the two tabulated phases beside it, the nearer more often.
      const turn = random.uniform();
      const fine = turn * 2 ** 20;
      rows[i] = turn * steps + fine - (fine | 0);
      phase[from + i] = turn * Math.PI;
      uniforms[i] = random.uniform();
    }
  });
}

/** The vacuum noise that loss lets in, in standard deviations. */
export function detectorNoise(n: number, seed: number): Float32Array {
  const random = Random.keyed(seed, 'detector');
  const noise = new Float32Array(n);
  for (let i = 0; i < n; i++) noise[i] = random.normal();
  return noise;
}

export function simulateReadings(
  rho: DensityMatrix,
  { n, eta, seed, phaseCount = 0 }: Omit<Simulation, 'phaseCount'> & Partial<Simulation>,
): DataSet {
  const ideal = idealReadings(rho, { n, seed, phaseCount });
  writeQuadratures(detected(ideal, detectorNoise(n, seed), eta), ideal.quadrature);
  return { ...ideal, eta };
}
