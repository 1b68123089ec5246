import { cachedOn } from '../numerics/cache.ts';
import { resized, zeroMatrix } from '../numerics/matrix.ts';
import { difference, fidelity, isPure, traceDistance, traceOfProduct } from './comparison.ts';
import type { DensityMatrix } from './density-matrix.ts';
import { type Negativity, negativityOf } from './negativity.ts';
import type { Observable } from './observable.ts';

/** Σ weight(n) ρ_nn */
function overPhotons({ size, re }: DensityMatrix, weight: (n: number) => number): number {
  let sum = 0;
  for (let n = 0; n < size; n++) sum += weight(n) * re[n * size + n];
  return sum;
}

const diagonal = (weight: (n: number) => number): Pick<Observable, 'of' | 'operator'> => ({
  of: (rho) => overPhotons(rho, weight),
  operator(levels) {
    const operator = zeroMatrix(levels);
    for (let n = 0; n < levels; n++) operator.re[n * levels + n] = weight(n);
    return operator;
  },
});

const sign = (n: number) => 1 - 2 * (n & 1);

/** ⟨a⟩ and ⟨a²⟩, each as [re, im], and ⟨a†a⟩. */
export function fieldMoments(rho: DensityMatrix) {
  const { size, re, im } = rho;
  const [first, second] = [1, 2].map((power) => {
    const moment: [re: number, im: number] = [0, 0];
    for (let n = power; n < size; n++) {
      const amplitude = Math.sqrt(power === 1 ? n : n * (n - 1));
      moment[0] += amplitude * re[n * size + n - power];
      moment[1] += amplitude * im[n * size + n - power];
    }
    return moment;
  });
  return { first, second, photons: overPhotons(rho, (n) => n) };
}

/** The variance of X_φ is mean + cos · cos 2φ + sin · sin 2φ. */
function varianceOf(rho: DensityMatrix) {
  const { first, second, photons } = fieldMoments(rho);
  const [re, im] = first;
  return {
    mean: 0.5 + photons - re * re - im * im,
    cos: second[0] - re * re + im * im,
    sin: second[1] - 2 * re * im,
  };
}

const errorsAbout = cachedOn((truth: DensityMatrix) =>
  cachedOn((rho: DensityMatrix) => difference(rho, truth)),
);

/** An estimate of a W that is nowhere negative is at most as negative as its error. */
function negativity(
  part: keyof Negativity,
  described: Omit<Observable, 'of'>,
  witness?: Observable,
): Observable {
  const about = cachedOn((truth: DensityMatrix) => ({
    ...described,
    of: (rho: DensityMatrix) => negativityOf(errorsAbout(truth)(rho))[part],
  }));
  return { ...described, of: (rho) => negativityOf(rho)[part], noise: { ideal: 0, about, witness } };
}

const wignerMinimum = negativity('minimum', {
  name: 'wignerMinimum',
  label: 'Minimum of W',
  range: [-1 / Math.PI, 0],
});

const NEGLIGIBLE = 1e-8;

/** What is reported of every state. */
export const observables: Observable[] = [
  {
    name: 'meanPhotons',
    label: 'Mean photon number',
    range: [0, Infinity],
    afterLoss: (value, eta) => eta * value,
    ...diagonal((n) => n),
  },
  { name: 'purity', label: 'Purity', range: [0, 1], of: (rho) => traceOfProduct(rho, rho) },
  { name: 'parity', label: 'Parity', range: [-1, 1], ...diagonal(sign) },
  {
    name: 'wignerOrigin',
    label: 'W(0,0)',
    range: [-1 / Math.PI, 1 / Math.PI],
    ...diagonal((n) => sign(n) / Math.PI),
  },
  wignerMinimum,
  negativity(
    'volume',
    { name: 'negativeVolume', label: 'Negative volume', range: [0, Infinity] },
    wignerMinimum,
  ),
  {
    // How far the quietest quadrature's variance lies below the vacuum's: negative when it lies above.
    name: 'squeezingDb',
    label: 'Squeezing',
    unit: 'dB',
    fragile: true,
    range: [-Infinity, Infinity],
    of(rho) {
      const { mean, cos, sin } = varianceOf(rho);
      return 10 * Math.log10(0.5 / (mean - Math.hypot(cos, sin)));
    },
  },
  {
    // The phase of that quadrature.
    name: 'squeezingAngle',
    label: 'Squeezing angle',
    unit: '°',
    range: [-90, 90],
    period: 180,
    of(rho) {
      const { cos, sin } = varianceOf(rho);
      return Math.hypot(cos, sin) < NEGLIGIBLE ? NaN : (90 * Math.atan2(0 - sin, -cos)) / Math.PI;
    },
  },
  {
    name: 'g2',
    label: 'g²(0)',
    range: [0, Infinity],
    of(rho) {
      const photons = overPhotons(rho, (n) => n);
      return photons < NEGLIGIBLE ? NaN : overPhotons(rho, (n) => n * (n - 1)) / photons ** 2;
    },
  },
];

/** Fidelity and trace distance. One reference always gives the same two objects, so they can key a cache. */
export const comparedWith: (reference: DensityMatrix) => Observable[] = cachedOn(
  (reference: DensityMatrix): Observable[] => [
    {
      name: 'fidelity',
      label: 'Fidelity',
      range: [0, 1],
      of: (rho) => fidelity(rho, reference),
      operator: isPure(reference) ? (levels) => resized(reference, levels) : undefined,
      noise: { ideal: 1, about: (truth) => comparedWith(truth)[0] },
    },
    {
      name: 'traceDistance',
      label: 'Trace distance',
      range: [0, 1],
      of: (rho) => traceDistance(rho, reference),
      noise: { ideal: 0, about: (truth) => comparedWith(truth)[1] },
    },
  ],
);

const photonObservables: Observable[] = [];

/** ρ_nn. The same n always gives the same object. */
export function photonProbability(n: number): Observable {
  photonObservables[n] ??= {
    name: `photons${n}`,
    label: `P(${n})`,
    level: n,
    range: [0, 1],
    ...diagonal((level) => Number(level === n)),
  };
  return photonObservables[n];
}
