/** Fits z = c + A cos θ(t) to evenly spaced values, where θ is a polynomial whose degree the values choose. */
import { fourier, powerOfTwoFrom } from '../../numerics/fourier.ts';
import { dot } from '../../numerics/lbfgs.ts';
import { weightedFit } from '../vectors.ts';

export interface Fringes {
  /** θ in Chebyshev polynomials of a time that runs from −1 to 1. */
  coefficients: number[];
  /** How many fringes θ spans. */
  count: number;
  /** How much better than a constant the curve fits, in the units of χ², less the price of its parameters. */
  evidence: number;
  /** The r.m.s. error of θ: from noise, and from what the curve leaves unexplained. */
  error: number;
  /** The second of those parts alone. */
  unexplained: number;
}

const DEGREES = [1, 2, 3, 4, 5, 6, 8, 11, 15, 20, 28];
const MOST_STEPS = 25;

/** Clenshaw's sum. */
export function chebyshevSum(coefficients: number[], t: number): number {
  let next = 0;
  let after = 0;
  for (let k = coefficients.length - 1; k > 0; k--) {
    const here = coefficients[k] + 2 * t * next - after;
    after = next;
    next = here;
  }
  return coefficients[0] + t * next - after;
}

export const timeOf = (i: number, count: number) => (2 * i + 1) / count - 1;

/** The number of cycles of the strongest sinusoid in values of mean zero. */
export function strongestCycles(z: Float64Array): number {
  const size = powerOfTwoFrom(8 * z.length);
  const padded = new Float64Array(size);
  padded.set(z);
  const spectrum = new Float64Array(2 * size);
  fourier(size).realTransform(spectrum, padded);
  const power = (k: number) => spectrum[2 * k] ** 2 + spectrum[2 * k + 1] ** 2;
  let best = 1;
  for (let k = 2; k < size / 4; k++) if (power(k) > power(best)) best = k;
  return (best * z.length) / size;
}

/** The phase of the fringes near each value, from a Gaussian window that many periods wide. */
function localAngles(z: Float64Array, cycles: number, periods: number): Float64Array {
  const rate = (2 * Math.PI * cycles) / z.length;
  const width = (periods * z.length) / cycles;
  const [cos, sin] = [Math.cos, Math.sin].map((wave) => z.map((value, i) => value * wave(rate * i)));
  const reach = Math.min(Math.ceil(3 * width), z.length);
  const window = Float64Array.from({ length: 2 * reach + 1 }, (_, k) =>
    Math.exp(-(((k - reach) / width) ** 2) / 2),
  );
  let before = 0;
  return z.map((_, i) => {
    const from = Math.max(i - reach, 0);
    const near = (mixed: Float64Array) =>
      dot(mixed.subarray(from, i + reach + 1), window.subarray(from - i + reach));
    const angle = Math.atan2(-near(sin), near(cos));
    before = angle + 2 * Math.PI * Math.round((before - angle) / (2 * Math.PI));
    return rate * i + before;
  });
}

/** `z` has mean 0 and variance 1, and `scales` are in inverse proportion to its errors. */
export function fitFringes(z: Float64Array, scales: Float64Array): Fringes {
  const { length } = z;
  const times = z.map((_, i) => timeOf(i, length));
  const ones = z.map(() => 1);
  const polynomials: Float64Array[] = [];
  const basis = (degree: number) =>
    Array.from(
      { length: degree + 1 },
      (_, k) => (polynomials[k] ??= times.map((t) => Math.cos(k * Math.acos(t)))),
    );

  const solve = (columns: Float64Array[], target: Float64Array) => weightedFit(columns, target, scales);

  /** The best offset, amplitude and origin for a θ. */
  function curveFor([origin, ...rest]: number[]) {
    const given = times.map((t) => chebyshevSum([origin, ...rest], t));
    const [offset, a, b] = solve([ones, given.map(Math.cos), given.map(Math.sin)], z);
    const [amplitude, turn] = [Math.hypot(a, b), Math.atan2(b, a)];
    const angles = given.map((angle) => angle - turn);
    const residuals = z.map((value, i) => value - offset - amplitude * Math.cos(angles[i]));
    const scaled = residuals.map((value, i) => value * scales[i]);
    const misfit = dot(scaled, scaled) + 1e-12;
    const price = length * Math.log(misfit) + (rest.length + 3) * Math.log(length);
    return { coefficients: [origin - turn, ...rest], amplitude, angles, residuals, scaled, misfit, price };
  }

  /** Gauss–Newton steps, halved where they overshoot. */
  function refined(start: Float64Array, degree: number) {
    let curve = curveFor(solve(basis(degree), start));
    for (let step = 0; step < MOST_STEPS; step++) {
      const { amplitude, angles, coefficients, misfit } = curve;
      const slope = angles.map((angle) => -amplitude * Math.sin(angle));
      const columns = basis(degree).map((polynomial) => polynomial.map((value, i) => value * slope[i]));
      const change = solve([...columns, ones, angles.map(Math.cos)], curve.residuals);
      for (let share = 1; share > 0.1 && curve.misfit === misfit; share /= 2) {
        const tried = curveFor(coefficients.map((value, k) => value + share * change[k]));
        if (tried.misfit < misfit) curve = tried;
      }
      if (length * (1 - curve.misfit / misfit) < 0.05) break;
    }
    return curve;
  }

  const cheapest = <Curve extends { price: number }>(curves: Curve[]) =>
    curves.reduce((a, b) => (b.price < a.price ? b : a));
  const fringesIn = ({ angles }: { angles: Float64Array }) =>
    (Math.max(...angles) - Math.min(...angles)) / (2 * Math.PI);
  const cycles = strongestCycles(z);
  const ramps = (cycles < 2 ? [cycles, 0.5, 1, 1.5] : [cycles]).map((count) =>
    times.map((t) => Math.PI * count * t),
  );
  const guesses = [0.5, 1.5, 4]
    .filter((periods) => 2 * periods < cycles)
    .map((periods) => localAngles(z, cycles, periods));
  let best = cheapest(ramps.map((ramp) => refined(ramp, 1)));
  let last = best;
  const [level] = solve([ones], z);
  const flat = z.reduce((sum, value, i) => sum + ((value - level) * scales[i]) ** 2, 0);
  // A bend in θ cannot be told from less than a fringe, nor is one looked for in what seems to be noise.
  const fringes = best.price < length * Math.log(flat) ? Math.max(cycles, fringesIn(best)) : 0;
  const highest = fringes < 0.8 ? 1 : 2 * fringes + 3;
  for (const degree of DEGREES.filter((degree) => degree > 1 && degree <= highest)) {
    if (degree > 2 * best.coefficients.length + 4) break;
    last = cheapest([last.angles, ...guesses].map((start) => refined(start, degree)));
    best = cheapest([best, last]);
  }

  const { coefficients, amplitude, scaled, misfit, price } = best;
  // Noise is independent from one value to the next, and what the curve has missed is not.
  const smooth = dot(scaled.subarray(1), scaled);
  const missed = smooth > (4 * misfit) / Math.sqrt(length) ? smooth : 0;
  const sensitivity = best.angles.reduce(
    (sum, angle, i) => sum + (amplitude * Math.sin(angle) * scales[i]) ** 2,
    0,
  );
  return {
    coefficients,
    count: fringesIn(best),
    evidence: length * Math.log(flat) - price,
    error: Math.sqrt((missed + (coefficients.length * misfit) / length) / sensitivity),
    unexplained: Math.sqrt(missed / sensitivity),
  };
}
