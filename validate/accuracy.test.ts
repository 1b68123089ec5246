// The tables of docs/choosing-a-method.md. ACCURACY_SETS=3 gives a quicker, noisier run.
import { beforeAll, describe, expect, it } from 'vitest';
import { type Group, REPORTED } from './accuracy-states.ts';
import { byState, coverage, overall, ratios, summary, within } from './accuracy-tables.ts';
import { type Entrant, SIZES, trial, type Trial } from './accuracy-trials.ts';

const SETS = Number(process.env.ACCURACY_SETS ?? 20);
const HOURS = 3_600_000;

async function trialsOf(entrant: Entrant): Promise<Trial[]> {
  const trials = [];
  for (const kind of REPORTED) {
    for (const n of SIZES)
      for (let set = 1; set <= SETS; set++) trials.push(await trial(entrant, kind, n, set));
  }
  return trials.filter((done) => done !== undefined);
}

let baseline: Trial[];

beforeAll(async () => {
  baseline = await trialsOf('maxlik');
}, HOURS);

describe('the Fock series', () => {
  let trials: Trial[];

  beforeAll(async () => {
    trials = await trialsOf('fock-series');
    console.log(`${summary('fock-series', trials, baseline)}\n\n${byState(trials, baseline)}`);
  }, HOURS);

  const over = (groups: Group[], limit: number) =>
    ratios(within(trials, groups), baseline).filter(({ ratio }) => ratio > limit);

  it('has under 0.3 of maximum likelihood’s infidelity on the catalogue', () => {
    expect(overall(within(trials, ['catalogue', 'lossy']), baseline)).toBeLessThan(0.3);
  });

  it('is no worse on any state of the catalogue', () => {
    expect(over(['catalogue', 'lossy'], 1)).toEqual([]);
  });

  it.each(['random', 'tainted'] as const)('pays nothing for its prior on %s states', (group) => {
    expect(overall(within(trials, [group]), baseline)).toBeLessThan(1);
    expect(over([group], 1.25)).toEqual([]);
  });

  it.each<Group[]>([
    ['catalogue', 'lossy'],
    ['random', 'tainted'],
  ])('has intervals that cover on %s and %s states', (...groups) => {
    expect(coverage(within(trials, groups))).toBeGreaterThan(0.9);
  });

  it.each(['kernel', 'pattern', 'maxlik with intervals', 'mixture', 'wilson'] as const)(
    'draws W more accurately than %s',
    async (entrant) => {
      const theirs = await trialsOf(entrant);
      console.log(summary(entrant, theirs, baseline));
      expect(overall(theirs, trials, 'wigner')).toBeGreaterThan(1);
    },
    3 * HOURS,
  );
});
