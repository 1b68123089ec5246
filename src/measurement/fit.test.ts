import { describe, expect, it } from 'vitest';
import { buildState } from '../quantum/states/build.ts';
import { goodnessOfFit } from './fit.ts';
import { simulateReadings } from './simulator.ts';

const cat = buildState('cat:q0=2');
const data = simulateReadings(cat, { n: 50_000, eta: 0.8, seed: 1 });

describe('the check of fit', () => {
  it('accepts the true state, with residuals of unit size', () => {
    const { verdict, chiSquare, degrees, residuals } = goodnessOfFit(data, cat);
    expect(verdict).toBe('good');
    expect(Math.abs(chiSquare / degrees - 1)).toBeLessThan(0.1);
    const middle = residuals.values.subarray(12 * residuals.columns, -12 * residuals.columns);
    expect(Math.abs(middle.reduce((sum, z) => sum + z * z, 0) / middle.length - 1)).toBeLessThan(0.3);
  });

  it('rejects the true state under a wrong efficiency', () => {
    expect(goodnessOfFit({ ...data, eta: 0.9 }, cat).verdict).toBe('poor');
  });

  it('shows where the readings drifted', () => {
    const quadrature = data.quadrature.map((y, i) => y + (data.phase[i] > (23 / 24) * Math.PI ? 1 : 0));
    const { verdict, residuals } = goodnessOfFit({ ...data, quadrature }, cat);
    const worst = residuals.values.indexOf(Math.max(...residuals.values));
    expect(verdict).toBe('poor');
    expect(residuals.phases[worst % residuals.columns]).toBeGreaterThan((23 / 24) * Math.PI);
    expect(worst / residuals.columns).toBeGreaterThan(residuals.rows / 2);
  });

  it('has nothing to say against three readings', () => {
    const fit = goodnessOfFit(simulateReadings(cat, { n: 3, eta: 1, seed: 1 }), cat);
    expect(fit).toMatchObject({ verdict: 'good', pValue: 1, degrees: 0 });
  });
});
