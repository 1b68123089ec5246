/** Files as laboratories write them, made by the simulator when they are asked for. */
import { readingsCsv } from '../../files/readings-csv.ts';
import { simulateReadings } from '../../measurement/simulator.ts';
import { normalised } from '../../measurement/temporal-mode.ts';
import { dot } from '../../numerics/lbfgs.ts';
import { Random } from '../../numerics/random.ts';
import { buildState } from '../../quantum/states/build.ts';
import type { Known } from './draft.ts';

interface Example {
  known: Known;
  files(): File[];
}

const readings = (state: string, n: number, eta: number, phaseCount = 0) =>
  simulateReadings(buildState(state), { n, eta, phaseCount, seed: 1 });

const lines = (name: string, rows: Iterable<number | string>) => new File([[...rows].join('\n'), '\n'], name);

/** What a detector makes of a reading, in volts. */
const volts = (reading: number) => (0.012 * reading + 0.0015).toFixed(6);

const [PHOTON, KITTEN, SQUEEZED] = ['fock:n=1', 'kitten:db=4', 'squeezed:db=6'];

function fileForEachPhase(): File[] {
  const phases = 12;
  const { quadrature } = readings(KITTEN, 5000 * phases, 0.85, phases);
  const atPhase = (k: number) =>
    Array.from(
      quadrature.filter((_, i) => i % phases === k),
      volts,
    );
  return [
    ...Array.from({ length: phases }, (_, k) => lines(`kitten_${(180 * k) / phases}deg.txt`, atPhase(k))),
    lines('vacuum.txt', Array.from(readings('vacuum', 60_000, 1).quadrature, volts)),
  ];
}

/** Two and a half turns, by a piezo that speeds up. */
function scan(): File[] {
  const [n, steps] = [60_000, 180];
  const { quadrature } = readings(SQUEEZED, 4 * n, 0.9, steps);
  const used = new Int32Array(steps);
  const rows = Array.from({ length: n }, (_, i) => {
    const step = Math.round(40 + 5 * steps * (i / n) * (0.8 + (0.2 * i) / n));
    const mirror = Math.floor(step / steps) % 2 ? -1 : 1;
    const reading = mirror * quadrature[(step % steps) + steps * used[step % steps]++];
    return `${(i * 1e-6).toFixed(6)},${(Math.SQRT2 * reading).toFixed(4)}`;
  });
  return [lines('squeezing-scan.csv', ['time (s),signal', ...rows])];
}

/** Each pulse is the state in one mode, and the vacuum in all the others. */
function traces(name: string, state: string): File {
  const random = Random.keyed('traces', name);
  const mode = normalised(Float64Array.from({ length: 24 }, (_, k) => Math.exp(-Math.abs(k - 10) / 3)));
  const rows = Array.from(readings(state, 8000, 0.75).quadrature, (reading) => {
    const noise = mode.map(() => Math.SQRT1_2 * random.normal());
    const change = reading - dot(noise, mode);
    return Array.from(noise, (value, k) => volts(value + change * mode[k])).join(',');
  });
  return lines(name, rows);
}

export const examples = {
  table: {
    known: { settings: { target: 'cat:q0=2' } },
    files: () => [new File([...readingsCsv(readings('cat:q0=2', 50_000, 0.9))], 'cat.csv')],
  },
  phases: {
    known: { eta: '0.85', settings: { target: KITTEN, vacuumFrom: 'vacuum' } },
    files: fileForEachPhase,
  },
  scan: {
    known: { eta: '0.9', vacuumVariance: '1', settings: { target: SQUEEZED, scan: true } },
    files: scan,
  },
  traces: {
    known: {
      eta: '0.75',
      settings: { target: PHOTON, layout: 'traces', phaseAveraged: true, vacuumFrom: 'vacuum-traces' },
    },
    files: () => [traces('photon-traces.csv', PHOTON), traces('vacuum-traces.csv', 'vacuum')],
  },
} satisfies Record<string, Example>;
