import { settingParameters } from '../engine/settings.ts';
import { gammaOf, highestFiniteFrequency, supportOf } from '../estimators/linear/filter.ts';
import type { StudySettings } from './parameters.ts';

/** The values that a study can try. */
interface Sweep {
  name: string;
  allowed: { min: number; max: number };
  usual: [from: number, to: number, points: number];
  logarithmic?: boolean;
  integer?: boolean;
}

export function sweepOf({ against, n, eta, assumedEta, window }: StudySettings): Sweep {
  const readings = { name: 'n', allowed: settingParameters.n, logarithmic: true, integer: true };
  switch (against) {
    case 'n':
      return { ...readings, usual: [1e3, 1e6, 7] };
    case 'negativity':
      return { ...readings, usual: [10, 1e7, 19] };
    case 'eta':
      return { name: 'η', allowed: settingParameters.eta, usual: [0.4, 1, 7] };
    case 'kappa':
      return { name: 'κ', allowed: settingParameters.kappa, usual: [0.03, 10, 21], logarithmic: true };
    case 'bandwidth': {
      const corrected = assumedEta === 'detector' ? eta : assumedEta;
      const reach = supportOf({ cutOff: 1, window });
      // Noise is as large as W itself where exp(2γ/h²) reaches n.
      const swamped = Math.sqrt(Math.log(n) / (2 * gammaOf(corrected))) / reach ** 0.7;
      const max = Math.floor((100 * highestFiniteFrequency(corrected)) / reach) / 100;
      const to = Math.min(Math.max(Math.round(1.6 * swamped) / 2, 1), 20, max);
      return { name: '1/h', allowed: { min: 0.25, max }, usual: [0.5, to, 40] };
    }
  }
}
