import { Random } from '../numerics/random.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import { addLoss } from './chunks.ts';
import type { DataSet } from './data-set.ts';
import { drawQuadratures } from './quadrature-sampler.ts';
import type { Simulation } from './simulation-parameters.ts';

/** At how many phases densities are tabulated when the phase is uniform. Larger states change faster with it. */
const phaseSteps = (rho: DensityMatrix) => Math.min(Math.max(4 * rho.size, 64), 256);

/** A larger n extends the same sample. At η = 1 these are the ideal readings that `detected` takes. */
export function simulateReadings(
  rho: DensityMatrix,
  { n, eta, seed, phaseCount = 0 }: Omit<Simulation, 'phaseCount'> & Partial<Simulation>,
): DataSet {
  const [phase, quadrature] = [new Float64Array(n), new Float64Array(n)];
  const [random, detector] = [Random.keyed(seed, 'readings'), detectorRandom(seed)];
  const steps = phaseCount || phaseSteps(rho);
  const choose = phaseCount ? inTurn : atRandom;
  drawQuadratures(
    rho,
    { steps, blended: !phaseCount },
    quadrature,
    (rows, uniforms, from) => choose(rows, uniforms, phase.subarray(from), random, steps, from),
    (draws, spare) =>
      eta < 1 && addLoss(draws.byteOffset, normals(spare, detector).byteOffset, draws.length, eta),
  );
  return { phase, quadrature, eta };
}

export const idealReadings = (rho: DensityMatrix, settings: Omit<Simulation, 'eta'>) =>
  simulateReadings(rho, { ...settings, eta: 1 });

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

function normals(values: Float32Array, random: Random): Float32Array {
  for (let i = 0; i < values.length; i++) values[i] = random.normal();
  return values;
}

/** The vacuum noise that loss lets in, in standard deviations. */
export const detectorNoise = (n: number, seed: number) => normals(new Float32Array(n), detectorRandom(seed));
