// Times the built library and site beside their peers: npm run bench [-- JOB...]
import { reconstruct, simulate, state, study, wigner } from '../dist/index.js';
import { measureExports, measureFiles, measureFormats } from './files.ts';
import { firstPictureMs } from './first-picture.ts';
import { measureAgainstPeers, measureMethods, measureOtherRatios } from './hard-inputs.ts';
import { byTurns, median, medianMs, peer, report, table } from './measure.ts';
import { measureGestures, measurePage } from './page.ts';

const baseline = (job: string) => peer('run.py', [job])?.[job] ?? {};

const catReadings = (seed = 1) => simulate(state('cat:q0=3'), { n: 500_000, eta: 0.9, seed });
const grid = { extent: 6, grid: 256 };

async function kernelMs() {
  const data = catReadings();
  return medianMs(() => reconstruct(data, { ...grid, bandwidth: 0.12 }), 41);
}

const examples = { 'two photons': 'fock:n=2', cat: 'cat:q0=5.013257' };

const jobs: Record<string, () => Promise<void>> = {
  async wigner() {
    const size = 40;
    const element = (wave: (x: number) => number) =>
      Float64Array.from({ length: size ** 2 }, (_, at) => wave(Math.floor(at / size) - (at % size)) / size);
    const dense = { size, re: element(Math.cos), im: element(Math.sin) };
    const value = baseline('wigner')['qutip clenshaw ms'];
    // A new extent each time, so that no table is reused.
    const ours = await medianMs((run) => wigner(dense, { extent: 8 + run / 1000, grid: 256 }));
    report('Wigner function, 40 levels, 256²', ours, 'ms', { name: 'QuTiP', value, target: 50 });
  },

  async simulate() {
    const rounds = await byTurns(async () => ({
      ...baseline('simulate'),
      ours: await medianMs(catReadings),
    }));
    report('Simulating 500,000 readings', rounds.ours, 'ms', {
      name: 'NumPy',
      value: rounds['numpy ms'],
      target: 20,
    });
  },

  async kernel() {
    const rounds = await byTurns(async () => ({ ...baseline('kernel'), ours: await kernelMs() }));
    const job = 'Those readings to a kernel estimate';
    report(job, rounds.ours, 'ms', { name: 'FINUFFT', value: rounds['finufft ms'], target: 2 });
    report(job, rounds.ours, 'ms', { name: 'scikit-image', value: rounds['scikit-image ms'], target: 10 });
  },

  async pattern() {
    const data = catReadings();
    const { pattern, kernel } = await byTurns(async () => ({
      pattern: await medianMs(() => reconstruct(data, { ...grid, method: 'pattern', levels: 30 })),
      kernel: await kernelMs(),
    }));
    report('… to 30 levels of pattern functions', pattern, 'ms', {
      name: 'the kernel estimate',
      value: kernel,
      target: 0.5,
    });
  },

  async maxlik() {
    const [peers, data] = [baseline('maxlik'), catReadings()];
    const ours = await medianMs(
      () => reconstruct(data, { ...grid, method: 'maxlik', levels: 24, bootstrap: 0 }),
      7,
    );
    const job = '… to 24 levels of maximum likelihood';
    report(job, ours, 'ms', { name: 'RρR', value: peers['r-rho-r ms'], target: 30 });
    report(job, ours, 'ms', { name: 'SciPy L-BFGS', value: peers['l-bfgs ms'], target: 2 });
  },

  async mixture() {
    for (const [name, spec] of Object.entries(examples)) {
      const runs = [];
      for (const seed of [1, 2, 3]) {
        const data = simulate(spec, { n: 2000, eta: 0.95, seed });
        const paper = { method: 'mixture', rank: 1, concentration: 1, target: spec } as const;
        const { draws, seconds, observables } = await reconstruct(data, { ...paper, chains: 1, draws: 2000 });
        const traces = [[...draws!.meanPhotons[0]], [...draws!.parity[0]]];
        const job = {
          state: spec,
          seed,
          phase: [...data.phase],
          quadrature: [...data.quadrature],
          draws: traces,
        };
        const theirs = peer('same_readings.py', [], job);
        if (!theirs) return;
        runs.push({
          rate: theirs.ourEffectiveDraws / seconds,
          peerRate: theirs['ess/s'],
          peerSeconds: theirs.seconds,
          infidelity: 1 - observables.fidelity.value,
          peerInfidelity: 1 - theirs.fidelity,
          mixture: await secondsToConverge(data, paper),
          wilson: await secondsToConverge(data, { method: 'wilson', rank: 1 }),
        });
      }
      const typical = (key: keyof (typeof runs)[0]) => median(runs.map((run) => run[key]));
      const sampler = 'the paper’s sampler';
      report(`Mixture, ${name}`, typical('rate'), 'effective draws/s', {
        name: sampler,
        value: typical('peerRate'),
        target: 30,
      });
      for (const prior of ['mixture', 'wilson'] as const) {
        report(`Converged ${prior}, ${name}`, typical(prior), 's', {
          name: 'one run of it',
          value: typical('peerSeconds'),
          target: 1,
        });
      }
      console.error(
        `Infidelity on ${name}: ${typical('infidelity')}, and the peer's ${typical('peerInfidelity')}`,
      );
    }
  },

  async 'fock-series'() {
    for (const spec of ['cat:q0=3,loss=0.2', 'squeezed:db=6', 'fock:n=2,loss=0.2']) {
      for (const n of [2000, 50_000]) {
        const seconds = { maxlik: [] as number[], 'fock-series': [] as number[] };
        for (let seed = 1; seed <= 41; seed++) {
          for (const method of ['maxlik', 'fock-series'] as const) {
            const data = simulate(spec, { n, eta: 0.85, seed });
            seconds[method].push(await secondsToConverge(data, { method, levels: 16 }));
          }
        }
        const job = `Converged Fock series, 16 levels, ${spec}, n = ${n.toLocaleString('en')}`;
        report(job, median(seconds['fock-series']), 's', {
          name: 'maximum likelihood with 200 resamples',
          value: median(seconds.maxlik),
          target: 1,
        });
      }
    }
    const first = await byTurns(async () => ({
      ours: await firstPictureMs('fock-series', 'cat:q0=3,loss=0.2', 2000),
      value: await firstPictureMs('maxlik', 'cat:q0=3,loss=0.2', 2000),
    }));
    report('Its first picture, on the cat at n = 2,000', first.ours, 'ms', {
      name: 'maximum likelihood’s',
      value: first.value,
      target: 1,
    });
  },

  async study() {
    const [simulation, estimate] = [baseline('simulate')['numpy ms'], baseline('kernel')['finufft ms']];
    const [repeats, points] = [20, 40];
    const ours = await medianMs(
      () => study('cat:q0=3', { ...grid, n: 500_000, eta: 0.9, repeats, points }),
      3,
    );
    report('The cat’s study: 20 data sets, 40 bandwidths', ours / 1000, 's', {
      name: 'NumPy and FINUFFT',
      value: simulation && (repeats * (simulation + points * estimate)) / 1000,
      target: 5,
    });
  },

  files: measureFiles,

  async page() {
    const page = await measurePage();
    const redraw = { name: 'a Plotly redraw', value: page.plotlyRedrawMs };
    for (const [n, ms] of Object.entries(page.bandwidthDragMs)) {
      report(`Bandwidth drag, n = ${Number(n).toLocaleString('en')}`, ms, 'ms', { ...redraw, target: 2 });
    }
    report('η drag, n = 500,000', page.etaDragMs, 'ms', { ...redraw, target: 1 });
    report('η drag with maximum likelihood', page.maxlikRedrawsPerSecond, 'redraws/s', {
      name: 'the target',
      value: 10,
      target: 1,
    });
    report('Script before the first picture', page.firstPictureScriptBytes / 1000, 'kB', {
      name: 'the budget',
      value: 150,
      target: 1,
    });
    report('First picture', page.firstPictureMs, 'ms');
    report(
      `Memory gained over ${page.memory.moves} moves`,
      (page.memory.afterBytes - page.memory.beforeBytes) / 1e6,
      'MB',
    );
  },
};

/** These print tables of their own. */
const matrices = {
  formats: measureFormats,
  exports: measureExports,
  gestures: measureGestures,
  'hard-inputs': measureAgainstPeers,
  'hard-ratios': measureOtherRatios,
  methods: measureMethods,
};

async function secondsToConverge(...problem: Parameters<typeof reconstruct>) {
  const { converged, seconds } = await reconstruct(...problem);
  return converged ? seconds : Infinity;
}

const names = Object.keys({ ...jobs, ...matrices });
const chosen = process.argv.length > 2 ? process.argv.slice(2) : names;
const unknown = chosen.find((name) => !names.includes(name));
if (unknown) throw new Error(`There is no job "${unknown}"; use ${names.join(', ')}.`);
if (!process.env.PEERS)
  console.error('PEERS is not set, so the Python peers are left out. See docs/performance.md.');
if (chosen.some((name) => name in jobs)) table('Job', 'Wignerscope', 'Peer', 'Ratio', 'Target');
for (const [name, job] of Object.entries({ ...jobs, ...matrices })) if (chosen.includes(name)) await job();
