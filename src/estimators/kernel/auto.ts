import type { DataSet } from '../../measurement/data-set.ts';
import { cachedOn } from '../../numerics/cache.ts';
import { linspace } from '../../numerics/grid.ts';
import { gammaOf, supportOf, transmission, type Window } from '../linear/filter.ts';
import { Moments } from '../linear/moments.ts';
import { spectrumFor } from './back-projection.ts';
import { PowerSpectrum } from './power.ts';

export const LOWEST_CUT_OFF = 0.5;

/** Past this, noise swamps any state. No state of the catalogue has detail above 20. */
export function highestCutOff({ eta, phase }: DataSet): number {
  return Math.max(Math.min(Math.sqrt((Math.log(phase.length) + 2) / (2 * gammaOf(eta))), 20), 1);
}

/** Its grid follows the state and not the picture, so that zooming never changes the rule's choice. */
export const powerOf = cachedOn((data: DataSet) => {
  const usual = spectrumFor(data, { extent: 6, size: 2 }, 0);
  const radius = Math.sqrt(Math.max(2 * new Moments(usual, data.eta).photons + 1, 0));
  return new PowerSpectrum(radius > 6 ? spectrumFor(data, { extent: radius, size: 2 }, 0) : usual, data);
});

/** An unbiased estimate of the squared L² error at each cut-off, less the squared norm of W. */
export function estimatedRisk(data: DataSet, window: Window, cutOffs: Float64Array): Float64Array {
  const source = powerOf(data);
  const { step } = source.spectrum;
  const gamma = gammaOf(data.eta);
  const highest = highestCutOff(data);
  const rings = Array.from({ length: Math.ceil(highest / step) + 2 }, (_, k) => source.onRing(k));
  return cutOffs.map((cutOff) => {
    const end = supportOf({ cutOff, window }) / step;
    let risk = 0;
    for (let k = 1; k - 0.5 < end; k++) {
      const t = k * step;
      const noise = rings[Math.min(k, rings.length - 1)].noise;
      const power = rings[k]?.power ?? noise;
      const kept = window === 'hard' ? 1 : transmission({ cutOff, window }, t);
      const width = Math.min(end - k + 0.5, 1) * step;
      risk += width * t * Math.exp(2 * gamma * t * t) * kept * (kept * power - 2 * (power - noise));
    }
    return risk / (2 * Math.PI);
  });
}

export const automaticCutOff = cachedOn((data: DataSet, window: Window): number => {
  const cutOffs = linspace(LOWEST_CUT_OFF, highestCutOff(data), 160);
  const risks = estimatedRisk(data, window, cutOffs);
  return cutOffs[risks.indexOf(Math.min(...risks))];
}, 2);
