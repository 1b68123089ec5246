import type { DataSet } from '../../measurement/data-set.ts';
import { nyquistOf } from '../../measurement/digitiser.ts';
import { cachedOn } from '../../numerics/cache.ts';
import { linspace } from '../../numerics/grid.ts';
import { cutOffWithin, gammaOf, supportOf, transmission, type Window } from '../linear/filter.ts';
import { spectrumFor } from './back-projection.ts';
import { PowerSpectrum } from './power.ts';

export const LOWEST_CUT_OFF = 0.5;

/** Past this, noise swamps any state. No state of the catalogue has detail above 20. */
export function highestCutOff(data: DataSet): number {
  const swamped = Math.sqrt((Math.log(data.phase.length) + 2) / (2 * gammaOf(data.eta)));
  return Math.max(Math.min(swamped, 20, nyquistOf(data)), 1);
}

/** Its grid follows the state and not the picture, so that zooming never changes the rule's choice. */
export const powerOf = cachedOn((data: DataSet) => {
  const usual = spectrumFor(data, { extent: 6, size: 2 }, 0);
  const { radius } = new PowerSpectrum(usual, data);
  return new PowerSpectrum(radius > 6 ? spectrumFor(data, { extent: radius, size: 2 }, 0) : usual, data);
});

// Tuned for the sup error, on other seeds than those of the published figures.
/** A harmonic stands out when its mean power over the last STRETCH of frequencies is this many times the noise. */
const PROMINENT = 5;
const STRETCH = 1.2;
/** What counts of the power in the harmonics that do not stand out. */
const FAINT_SHARE = 0.15;
/** The highest of the many noise peaks on a map, squared, in units of one harmonic's noise. */
const NOISE_PEAK = 14;
/** The best cut-off is a little past the balance of gain and cost when it is low, and short of it when high. */
const balancePoint = (cutOff: number) => (cutOff - 0.2) / 0.97;

/**
 * What keeping each ring gains and costs. In the L² error, the gain is all of its signal power, and the cost all
 * of its noise. But the sup error is set where one or two strong harmonics add up, and by the highest noise peak.
 */
const balancesOf = cachedOn((data: DataSet) => {
  const source = powerOf(data);
  const { spectrum, noisePerHarmonic } = source;
  const stretch = Math.round(STRETCH / spectrum.step) + 1;
  const recent = new Float64Array(spectrum.harmonics);
  const balances = [{ gain: 0, cost: 0 }];
  for (let k = 1; k <= Math.ceil(highestCutOff(data) / spectrum.step); k++) {
    const highest = source.highestHarmonic(k * spectrum.step);
    const threshold = PROMINENT * noisePerHarmonic * Math.min(k, stretch);
    let prominent = 0;
    for (let m = 0; m < recent.length; m++) {
      const power = source.inHarmonic(k, m);
      recent[m] += k > stretch ? power - source.inHarmonic(k - stretch, m) : power;
      // Harmonic 0 is real, so its power strays further. The others stand for ±m.
      if (m <= highest && recent[m] > (m ? 1 : 1.5) * threshold)
        prominent += (m ? 2 : 1) * (power - noisePerHarmonic);
    }
    const { power, noise } = source.onRing(k);
    balances.push({
      gain: FAINT_SHARE * (power - noise) + (1 - FAINT_SHARE) * prominent,
      cost: FAINT_SHARE * noise + NOISE_PEAK * noisePerHarmonic,
    });
  }
  return balances;
});

/** The squared error that the readings suggest at each cut-off, up to a constant. */
export function estimatedRisk(data: DataSet, window: Window, cutOffs: Float64Array): Float64Array {
  const { step } = powerOf(data).spectrum;
  const gamma = gammaOf(data.eta);
  const balances = balancesOf(data);
  // Past the hard cut-off, a gain larger than the cost there is only noise, which loss correction would multiply.
  const trusted = window === 'hard' ? Infinity : Math.exp(2 * gamma * automaticCutOff(data, 'hard') ** 2);
  const rings = Math.ceil(supportOf({ cutOff: balancePoint(Math.max(...cutOffs)), window }) / step) + 1;
  const [gains, costs] = [new Float64Array(rings), new Float64Array(rings)];
  for (let k = 1; k < rings; k++) {
    const growth = Math.exp(2 * gamma * (k * step) ** 2);
    const { cost } = balances[Math.min(k, balances.length - 1)];
    const gain = growth * (balances[k]?.gain ?? 0);
    gains[k] = growth > trusted ? Math.min(Math.max(gain, 0), trusted * cost) : gain;
    costs[k] = growth * cost;
  }

  const risks = new Float64Array(cutOffs.length);
  for (let i = 0; i < cutOffs.length; i++) {
    const band = { cutOff: balancePoint(cutOffs[i]), window };
    const end = supportOf(band) / step;
    for (let k = 1; k - 0.5 < end; k++) {
      const kept = window === 'hard' ? 1 : transmission(band, k * step);
      const area = (Math.min(end - k + 0.5, 1) * k * step * step) / (2 * Math.PI);
      risks[i] += area * kept * (kept * costs[k] - (2 - kept) * gains[k]);
    }
  }
  return risks;
}

export const automaticCutOff = cachedOn((data: DataSet, window: Window): number => {
  const highest = Math.min(highestCutOff(data), Math.max(cutOffWithin(nyquistOf(data), window), 1));
  const cutOffs = linspace(LOWEST_CUT_OFF, highest, 160);
  const risks = estimatedRisk(data, window, cutOffs);
  return cutOffs[risks.indexOf(Math.min(...risks))];
}, 2);
