// Inputs at the edges of what the product takes, none of which anything was tuned on.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, reconstruct, simulate, state, wigner } from '../dist/index.js';
import { byTurns, digits, inScratchFolder, medianMs, peer, row, table } from './measure.ts';

interface Input {
  state: string;
  n?: number;
  eta?: number;
  phaseCount?: number;
  grid?: number;
}

const KITTEN = 'kitten:db=5,loss=0.1';

const inputs: Record<string, Input> = {
  '100 readings': { state: KITTEN, n: 100 },
  '10⁶ readings': { state: KITTEN, n: 1e6 },
  '10⁷ readings': { state: KITTEN, n: 1e7 },
  'η = 0.1': { state: KITTEN, eta: 0.1 },
  'η = 1': { state: KITTEN, eta: 1 },
  'Six phases': { state: KITTEN, phaseCount: 6 },
  '1024² grid': { state: KITTEN, grid: 1024 },
  '30 photons': { state: 'fock:n=30' },
  'Six-legged cat': { state: 'cat:q0=4,legs=6' },
  GKP: { state: 'gkp:delta=0.35' },
  '10 dB squeezing': { state: 'squeezed:db=10' },
  'Thermal, n̄ = 5': { state: 'thermal:nbar=5' },
};

const METHODS = ['kernel', 'pattern', 'maxlik', 'mixture', 'wilson', 'fock-series'] as const;

const readingsOf = ({ state: spec, n = 100_000, eta = 0.9, phaseCount }: Input) =>
  simulate(spec, { n, eta, phaseCount, seed: 77 });

const beside = (ours: number, value?: number) => [`${digits(ours)} ms`, value ? digits(value / ours, 2) : ''];

/** Seconds to the finished result, intervals included, at default settings. */
export async function measureMethods(): Promise<void> {
  table('Seconds', ...METHODS);
  for (const [name, input] of Object.entries(inputs)) {
    const data = readingsOf(input);
    const cells = [];
    for (const method of METHODS) {
      try {
        const { seconds, converged } = await reconstruct(data, { method, grid: input.grid });
        cells.push(`${digits(seconds, 2)}${converged ? '' : ', gave up'}`);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        cells.push('refused');
      }
    }
    row(name, ...cells);
  }
}

/** The kernel and maximum likelihood beside their fastest peers, on the same readings and settings. */
export const measureAgainstPeers = inScratchFolder(async (folder) => {
  const path = join(folder, 'readings.bin');
  table('Input', 'Kernel', 'Times FINUFFT’s speed', 'Levels', 'Maximum likelihood', 'Times L-BFGS’s speed');
  for (const [name, input] of Object.entries(inputs)) {
    const data = readingsOf(input);
    const { grid = 256 } = input;
    const { extent, bandwidth } = (await reconstruct(data, { grid })).settings;
    const likeliest = { method: 'maxlik', bootstrap: 0, grid: 16 } as const;
    const { levels } = (await reconstruct(data, likeliest)).settings;
    writeFileSync(
      path,
      Buffer.concat([data.phase, data.quadrature].map(({ buffer }) => Buffer.from(buffer))),
    );
    // Code that runs once in an analysis takes some sixty of them to be compiled, which shows in the shortest.
    const repeats = data.phase.length < 10_000 ? 61 : 15;
    const times = await byTurns(
      async () => ({
        ...peer('given.py', [path], { eta: data.eta, extent, grid, bandwidth, levels }),
        ourKernel: await medianMs(() => reconstruct(data, { extent, grid, bandwidth }), repeats),
        ourMaxlik: await medianMs(() => reconstruct(data, { ...likeliest, levels, gap: 1 }), repeats),
      }),
      3,
    );
    row(
      name,
      ...beside(times.ourKernel, times.kernel),
      String(levels),
      ...beside(times.ourMaxlik, times.maxlik),
    );
  }
});

/** The other ratios of the usual inputs, on these. */
export async function measureOtherRatios(): Promise<void> {
  const peers = ['Wigner function', 'Times QuTiP’s speed', 'Simulation', 'Times NumPy’s speed'];
  table('Input', ...peers, 'Kernel, times scikit-image’s', 'Pattern functions, times the kernel’s');
  for (const [name, input] of Object.entries(inputs)) {
    const data = readingsOf(input);
    const { grid = 256, phaseCount } = input;
    const { extent, bandwidth } = (await reconstruct(data, { grid })).settings;
    const rho = state(input.state);
    const job = { size: rho.size, re: [...rho.re], im: [...rho.im], n: data.phase.length, eta: data.eta };
    const repeats = job.n < 10_000 ? 61 : job.n > 1e6 ? 3 : 15;
    const theirs = peer('given_state.py', [], { ...job, phaseCount, extent, grid, bandwidth }) ?? {};
    const { kernel, pattern } = await byTurns(
      async () => ({
        kernel: await medianMs(() => reconstruct(data, { extent, grid, bandwidth }), repeats),
        pattern: await medianMs(
          () => reconstruct(data, { extent, grid, method: 'pattern', levels: 30 }),
          repeats,
        ),
      }),
      3,
    );
    row(
      name,
      // A new extent each time, so that no table is reused.
      ...beside(
        await medianMs((run) => wigner(rho, { extent: Number(extent) + run / 1000, grid })),
        theirs.wigner,
      ),
      ...beside(
        await medianMs(() => simulate(rho, { n: job.n, eta: job.eta, phaseCount }), repeats),
        theirs.simulate,
      ),
      beside(kernel, theirs.kernel)[1],
      beside(pattern, kernel)[1],
    );
  }
}
