import { Random } from '../numerics/random.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import type { DataSet } from './data-set.ts';
import { drawQuadratures } from './quadrature-sampler.ts';
import type { Simulation } from './simulation-parameters.ts';

/** At how many phases densities are tabulated when the phase is uniform. Larger states change faster with it. */
const phaseSteps = (rho: DensityMatrix) => Math.min(Math.max(4 * rho.size, 64), 256);

/** What a perfect detector would read. A larger n extends the same sample. */
export function idealReadings(rho: DensityMatrix, { n, seed, phaseCount }: Omit<Simulation, 'eta'>): DataSet {
  const [phase, quadrature] = [new Float64Array(n), new Float64Array(n)];
  const random = Random.keyed(seed, 'readings');
  const steps = phaseCount || phaseSteps(rho);
  const choose = phaseCount ? inTurn : atRandom;
  drawQuadratures(rho, { steps, blended: !phaseCount }, quadrature, (rows, uniforms, from) =>
    choose(rows, uniforms, phase.subarray(from), random, steps, from),
  );
  return { phase, quadrature, eta: 1 };
}

function inTurn(
  rows: Int32Array,
  uniforms: Float64Array,
  phase: Float64Array,
  random: Random,
  steps: number,
  from: number,
) {
  for (let i = 0, row = from % steps; i < rows.length; i++, row = row + 1 < steps ? row + 1 : 0) {
    rows[i] = row;
    phase[i] = (row * Math.PI) / steps;
    uniforms[i] = random.uniform();
  }
}

function atRandom(
  rows: Int32Array,
  uniforms: Float64Array,
  phase: Float64Array,
  random: Random,
  steps: number,
) {
  for (let i = 0; i < rows.length; i++) {
    // The phase's last twelve bits choose between the two tabulated phases beside it, the nearer more often.
    const turn = random.uniform();
    const fine = turn * 2 ** 20;
    rows[i] = turn * steps + fine - (fine | 0);
    phase[i] = turn * Math.PI;
    uniforms[i] = random.uniform();
  }
}

const detectorRandom = (seed: number) => Random.keyed(seed, 'detector');

/** The vacuum noise that loss lets in, in standard deviations. */
export function detectorNoise(n: number, seed: number): Float32Array {
  const random = detectorRandom(seed);
  const noise = new Float32Array(n);
  for (let i = 0; i < n; i++) noise[i] = random.normal();
  return noise;
}

/** What `detected` makes of that noise, in place and with no array for it. */
function addLoss(values: Float64Array, random: Random, signal: number, vacuum: number) {
  for (let i = 0; i < values.length; i++)
    values[i] = signal * values[i] + vacuum * Math.fround(random.normal());
}

export function simulateReadings(
  rho: DensityMatrix,
  { n, eta, seed, phaseCount = 0 }: Omit<Simulation, 'phaseCount'> & Partial<Simulation>,
): DataSet {
  const { phase, quadrature } = idealReadings(rho, { n, seed, phaseCount });
  if (eta < 1) addLoss(quadrature, detectorRandom(seed), Math.sqrt(eta), Math.sqrt((1 - eta) / 2));
  return { phase, quadrature, eta };
}
