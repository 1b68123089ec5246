import { expect, it } from 'vitest';
import { reconstruct, simulate, stateResult } from '../src/index.ts';

const SETS = 20;
/** Of 20 intervals that each hold 95% of the time, fewer than this hold once in 400 runs. */
const FEWEST_HELD = 16;
/** Negativity is worked out on a grid, to about this. */
const ROUNDING = 1e-4;

it.each(['squeezed:db=5,p=1', 'squeezed:db=3,loss=0.3', 'kitten:db=3,rotate=40', 'coherent:q=2'])(
  'the Fock series’ intervals hold every observable of %s',
  async (target) => {
    const truth = { ...stateResult(target).observables, fidelity: { value: 1 } };
    const misses: Record<string, number> = {};
    for (let seed = 1; seed <= SETS; seed++) {
      const data = simulate(target, { n: seed % 2 ? 3000 : 40_000, eta: 0.8, seed });
      const { observables } = await reconstruct(data, {
        method: 'fock-series',
        chains: 2,
        draws: 150,
        target,
      });
      for (const [name, { value }] of Object.entries(truth)) {
        const [low, high] = observables[name].interval!;
        if (value < low - ROUNDING || value > high + ROUNDING) misses[name] = (misses[name] ?? 0) + 1;
      }
    }
    console.log(target, `misses in ${SETS}:`, JSON.stringify(misses));
    expect(Math.max(...Object.values(misses))).toBeLessThanOrEqual(SETS - FEWEST_HELD);
  },
);
