// One method on one simulated data set.
import { traced } from '../src/estimators/bayes/chain.ts';
import { InputError, type Options, reconstruct, type Result, simulate, wigner } from '../src/index.ts';
import { fidelity, isPure } from '../src/quantum/comparison.ts';
import { type Kind, REPORTED } from './accuracy-states.ts';
import { mean } from './bayes-trials.ts';

export const SIZES = [2000, 50_000];

/** Shorter than a converged run, which adds a little noise to each posterior's error. */
const CHAINS = { chains: 2, draws: 150 };

export const ENTRANTS = {
  maxlik: { method: 'maxlik', bootstrap: 0 },
  'fock-series': { method: 'fock-series', ...CHAINS },
  kernel: { method: 'kernel' },
  pattern: { method: 'pattern', cleanup: 'project' },
  'maxlik with intervals': { method: 'maxlik' },
  mixture: { method: 'mixture', ...CHAINS },
  wilson: { method: 'wilson', ...CHAINS },
} satisfies Record<string, Options>;

export type Entrant = keyof typeof ENTRANTS;

export interface Trial {
  kind: string;
  n: number;
  set: number;
  /** NaN for a method that gives no state. */
  infidelity: number;
  /** The r.m.s. error of W. */
  wignerError: number;
  /** Whether each traced observable's interval held the truth. Empty for a pure state. */
  held: boolean[];
}

export const matrixOf = ({ re, im }: NonNullable<Result['rho']>) => {
  const flat = (rows: Float64Array[]) => Float64Array.from(rows.flatMap((row) => [...row]));
  return { size: re.length, re: flat(re), im: flat(im) };
};

const GRID = { extent: 6, grid: 49 };

/** Undefined if the method refuses the readings. */
export async function trial(
  entrant: Entrant,
  kind: Kind,
  n: number,
  set: number,
): Promise<Trial | undefined> {
  const seed = 100 * REPORTED.indexOf(kind) + set;
  const truth = kind.state(seed);
  const result = await reconstruct(simulate(truth, { n, eta: 0.85, seed }), {
    ...ENTRANTS[entrant],
    ...GRID,
  }).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
  });
  if (!result) return undefined;
  const exact = wigner(truth, GRID).wigner;
  const squares = result.wigner.flatMap((row, p) =>
    Array.from(row, (value, q) => (value - exact[p][q]) ** 2),
  );
  const held = traced.flatMap((observable) => {
    const interval = result.observables[observable.name]?.interval;
    return isPure(truth) || !interval
      ? []
      : observable.of(truth) >= interval[0] && observable.of(truth) <= interval[1];
  });
  const infidelity = result.rho ? 1 - fidelity(matrixOf(result.rho), truth) : NaN;
  return { kind: kind.name, n, set, infidelity, wignerError: Math.sqrt(mean(squares)), held };
}
