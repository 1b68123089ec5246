import { expect, it } from 'vitest';
import { Random } from '../../numerics/random.ts';
import { normalQuantile } from '../../numerics/special.ts';
import { observables } from '../../quantum/observables.ts';
import { hasConverged, mixingOf } from './convergence.ts';
import { aboutCentre, credibleBand, credibleInterval } from './credible.ts';

function autoregressive(correlation: number, length: number): Float64Array[] {
  return [0, 1, 2, 3].map((chain) => {
    const random = Random.keyed('chain', chain);
    let value = random.normal();
    return new Float64Array(length).map(
      () => (value = correlation * value + Math.sqrt(1 - correlation ** 2) * random.normal()),
    );
  });
}

it.each([0, 0.5, 0.9])('counts the effective draws of chains with correlation %f', (correlation) => {
  const mixing = mixingOf(autoregressive(correlation, 10_000));
  expect(mixing.bulk / ((40_000 * (1 - correlation)) / (1 + correlation))).toBeCloseTo(1, 0.6);
  expect(hasConverged(mixing)).toBe(true);
});

it.each([
  ['lies apart', (value: number) => value + 0.5],
  ['is wider', (value: number) => 2 * value],
  ['drifts', (value: number, i: number) => value + (i - 500) / 500],
])('notices a chain that %s', (_, spoil) => {
  const [first, ...others] = autoregressive(0, 1000);
  expect(mixingOf([first.map(spoil), ...others]).rHat).toBeGreaterThan(1.01);
});

it('takes an observable that cannot vary as converged, and chains that are stuck apart as not', () => {
  expect(hasConverged(mixingOf(autoregressive(0, 200).map((chain) => chain.map((x) => 1 + 1e-16 * x))))).toBe(
    true,
  );
  expect(hasConverged(mixingOf([1, 2].map((value) => new Float64Array(500).fill(value))))).toBe(false);
});

it('gives a one-sided interval only where the draws crowd against a boundary', () => {
  const parity = observables.find(({ name }) => name === 'parity')!;
  const normal = new Float64Array(9999).map((_, i) => normalQuantile((i + 1) / 10_000));
  const inside = credibleInterval(normal.map((x) => 0.01 * x).sort(), parity);
  expect(inside.map((end) => Math.round(10_000 * end))).toEqual([-196, 196]);
  const [low, high] = credibleInterval(normal.map((x) => 1 - 0.01 * x * x).sort(), parity);
  expect(high).toBe(1);
  expect(low).toBeCloseTo(1 - 0.01 * 3.841, 4);
});

it('gives a band that holds 95% of further curves', () => {
  const random = Random.keyed('curves');
  const curve = () => new Float64Array(30).map((_, i) => Math.exp(-i / 8) * random.normal());
  const { low, high } = credibleBand(new Float64Array(30), Array.from({ length: 2000 }, curve));
  const held = Array.from({ length: 4000 }, curve).filter((one) =>
    one.every((x, i) => x >= low![i] && x <= high![i]),
  );
  expect(Math.abs(held.length / 4000 - 0.95)).toBeLessThan(0.02);
});

it('lets squeezing lie as far above the centre as the draws lie below it', () => {
  const draws = Float64Array.from({ length: 999 }, (_, i) => 2 + (2 * (i + 1)) / 1000);
  const upperEnd = (name: string) =>
    aboutCentre(
      draws,
      4.2,
      observables.find((one) => one.name === name)!,
    )[1];
  expect(upperEnd('meanPhotons')).toBeCloseTo(4.2 + 0.95, 9);
  expect(upperEnd('squeezingDb')).toBeCloseTo(4.2 + 1.2 + 0.95, 9);
});
