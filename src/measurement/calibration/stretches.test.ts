import { expect, test } from 'vitest';
import { Random } from '../../numerics/random.ts';
import { curvesOf, LAGS, SECTORS, stretchOf } from './stretches.ts';

test('the sums over a stretch equal their definitions', () => {
  const random = Random.keyed('stretch');
  const sectors = Float64Array.from({ length: 41 }, () => Math.round(3000 * random.normal()));
  const y = sectors.map(() => random.normal());
  const variance = 0.8;
  const curves = curvesOf({ meanCurve: [0.1, 1, -2], varianceCurve: [variance, 0.2, 0.3], variance });
  const terms = Array.from(y, (value, i) => {
    const [mean, spread, meanSlope, spreadSlope] = curves.subarray(4 * (sectors[i] & (SECTORS - 1)));
    const residual = value - mean;
    const wider = residual ** 2 - spread;
    return [
      residual,
      wider,
      residual * meanSlope + (wider * spreadSlope) / (2 * variance),
      meanSlope,
      spreadSlope,
    ];
  });
  const sums = (values) => [1, 2].map((power) => values.reduce((sum, value) => sum + value ** power, 0));
  const totals = [0, 1, 2, 3, 4].map((k) => sums(terms.map((term) => term[k])));
  const centred = terms.map(([residual]) => residual - totals[0][0] / y.length);
  const close = (value) => (Array.isArray(value) ? value.map(close) : expect.closeTo(value, 9));

  expect(stretchOf(y, sectors, 1, curves, variance)).toEqual({
    count: y.length,
    scores: close(totals.slice(0, 3)),
    phaseGain: close(variance * totals[3][1] + totals[4][1] / 2),
    crossGains: close([variance * totals[3][0], variance * totals[4][0]]),
    products: close(
      Array.from({ length: LAGS }, (_, k) =>
        sums(centred.slice(k + 1).map((value, i) => value * centred[i])),
      ),
    ),
  });
});
