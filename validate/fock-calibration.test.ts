import { describe, expect, it } from 'vitest';
import { calibration, priorErrors } from './bayes-trials.ts';

const TRIALS = 300;

// Ranks are even only if a chain is long beside its memory, which the mixed prior's flaws lengthen.
describe.each([
  [{}, 799],
  [{ rank: 1 }, 199],
])('fock-series %o', (options, draws) => {
  it('returns its prior with no readings', async () => {
    const errors = await priorErrors('fock-series', options, 20_000);
    const worst = Math.max(...Object.values(errors).map(Math.abs));
    console.log(options, `worst of ${Object.keys(errors).length} means: ${worst.toFixed(1)} standard errors`);
    expect(worst).toBeLessThan(4);
  });

  it('passes simulation-based calibration, and its bands hold the truth', async () => {
    const size = { trials: TRIALS, n: 300, levels: 8, draws };
    const { chances, counts, coverage } = await calibration('fock-series', options, size);
    const lowest = Math.min(...Object.values(chances));
    console.log(
      options,
      JSON.stringify(counts),
      `lowest p ${lowest.toFixed(3)}, bands held ${coverage.toFixed(3)}`,
    );
    expect(lowest).toBeGreaterThan(0.001);
    expect(Math.abs(coverage - 0.95)).toBeLessThan(3 * Math.sqrt((0.95 * 0.05) / TRIALS));
  });
});
