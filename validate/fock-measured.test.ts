import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openFiles } from '../src/engine/loaded-files.ts';
import { parseSettings } from '../src/engine/settings.ts';
import { type DataSet, type DensityMatrix, reconstruct } from '../src/index.ts';
import { cellsOf } from '../src/measurement/cells.ts';
import { Likelihood } from '../src/measurement/likelihood.ts';
import { Random } from '../src/numerics/random.ts';
import { matrixOf } from './accuracy-trials.ts';
import { mean, median, variance } from './bayes-trials.ts';

const real = process.env.REAL_DATA_DIR;
const drahi = { eta: 0.5, vacuumVariance: 0.5 };

function halvesOf({ phase, quadrature, eta }: DataSet, seed: number): DataSet[] {
  const random = Random.keyed('halves', seed);
  const sides = phase.map(() => Number(random.uniform() < 0.5));
  return [0, 1].map((side) => ({
    phase: phase.filter((_, i) => sides[i] === side),
    quadrature: quadrature.filter((_, i) => sides[i] === side),
    eta,
  }));
}

const logLikelihood = (rho: DensityMatrix, data: DataSet) =>
  new Likelihood(cellsOf(data, 40), rho.size).ofState(rho);

async function gainOn(seen: DataSet, unseen: DataSet): Promise<number> {
  const ours = await reconstruct(seen, { method: 'fock-series', chains: 2, draws: 200, grid: 16 });
  const theirs = await reconstruct(seen, { method: 'maxlik', bootstrap: 0, grid: 16 });
  return logLikelihood(matrixOf(ours.rho!), unseen) - logLikelihood(matrixOf(theirs.rho!), unseen);
}

/** Splits are added until the mean gain lies `CLEAR` standard errors from 0, on either side. */
const [FEWEST_SPLITS, MOST_SPLITS, CLEAR] = [5, 100, 3];

describe.skipIf(!real)('fitted to half of other people’s readings, the Fock series', () => {
  it.each([
    ['drahi-qubits', /V\.txt$/, drahi],
    ['drahi-qubits', /Circular_Plus\.txt$/, drahi],
    ['drahi-qubits', /Diagonal_Plus\.txt$/, drahi],
    ['konno-gkp', /\.npy$/, { eta: 1, vacuumVariance: 0.5 }],
    ['strandberg-zero-two', /\.dat$/, { eta: 0.5, vacuumVariance: 0.5, phases: '0:180' }],
    ['moiseev-zero-one', /\.npy$/, { eta: 1, vacuumVariance: 0.25 }],
  ])('predicts the other half as well as maximum likelihood: %s %s', async (folder, pattern, options) => {
    const files = readdirSync(join(real!, folder))
      .filter((name) => pattern.test(name))
      .map((name) => ({ name, bytes: readFileSync(join(real!, folder, name)) }));
    const { data } = await openFiles({ files }, parseSettings(options));
    const gains: number[] = [];
    const error = () => Math.sqrt(variance(gains) / (gains.length - 1));
    const settled = () => gains.length >= FEWEST_SPLITS && Math.abs(mean(gains)) > CLEAR * error();
    while (gains.length < MOST_SPLITS && !settled()) {
      const [first, second] = halvesOf(data, gains.length + 1);
      gains.push(((await gainOn(first, second)) + (await gainOn(second, first))) / 2);
    }
    console.log(
      files[0].name,
      `gain ${mean(gains).toFixed(2)} ± ${error().toFixed(2)} over ${gains.length} splits,`,
      `median ${median(gains).toFixed(2)}`,
    );
    expect(mean(gains)).toBeGreaterThanOrEqual(0);
  });
});
