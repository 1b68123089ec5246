import { describe, expect, it } from 'vitest';
import { calibration, priorErrors, SAMPLERS } from './bayes-trials.ts';

const TRIALS = 200;

describe.each(SAMPLERS)('%s %o', (prior, options) => {
  it('returns its prior with no readings', async () => {
    const errors = await priorErrors(prior, options, 10_000);
    const worst = Math.max(...Object.values(errors).map(Math.abs));
    console.log(
      prior,
      options,
      `worst of ${Object.keys(errors).length} means: ${worst.toFixed(1)} standard errors`,
    );
    expect(worst).toBeLessThan(4);
  });

  it('passes simulation-based calibration, and its bands hold the truth', async () => {
    const { chances, counts, coverage } = await calibration(prior, options, {
      trials: TRIALS,
      n: 300,
      levels: 14,
      draws: 199,
    });
    const lowest = Math.min(...Object.values(chances));
    console.log(
      prior,
      options,
      JSON.stringify(counts),
      `lowest p ${lowest.toFixed(3)}, bands held ${coverage.toFixed(3)}`,
    );
    expect(lowest).toBeGreaterThan(0.001);
    expect(Math.abs(coverage - 0.95)).toBeLessThan(3 * Math.sqrt((0.95 * 0.05) / TRIALS));
  });
});
