/** Raw traces: the temporal mode that holds the light, and each pulse's quadrature in it. */
import { eigenDecomposition } from '../numerics/eigen.ts';
import { dot } from '../numerics/lbfgs.ts';
import { zeroMatrix } from '../numerics/matrix.ts';
import { Random } from '../numerics/random.ts';
import { addMultiple, combination, outside } from './vectors.ts';

/** For each sample of the trace, its value in every pulse. */
export type Traces = Float64Array[];

const LANCZOS_STEPS = 24;

export function normalised(vector: Float64Array): Float64Array {
  const norm = Math.sqrt(dot(vector, vector));
  return vector.map((value) => value / norm);
}

/** Each pulse's quadrature in the mode. */
export const projected = (traces: Traces, mode: ArrayLike<number>) => combination(traces, mode);

/** The covariance between samples, over all pulses of all the sets, times a vector. The matrix is never formed. */
function covarianceTimes(sets: Traces[], vector: Float64Array): Float64Array {
  const projections = sets.map((traces) => projected(traces, vector));
  const count = projections.reduce((sum, { length }) => sum + length, 0);
  const mean = projections.reduce((sum, values) => values.reduce((a, b) => a + b, sum), 0) / count;
  const centred = projections.map((values) => values.map((value) => (value - mean) / count));
  return vector.map((_, k) => sets.reduce((sum, traces, s) => sum + dot(traces[k], centred[s]), 0));
}

/** Lanczos's method, for the eigenvector of the greatest eigenvalue of a symmetric map. */
function* leadingVector(times: (vector: Float64Array) => Float64Array, start: Float64Array) {
  const basis = [normalised(start)];
  const products: Float64Array[] = [];
  for (;;) {
    const product = times(basis.at(-1)!);
    products.push(product);
    yield;
    const next = outside(basis, product);
    if (basis.length === LANCZOS_STEPS || !(dot(next, next) > 1e-20 * dot(product, product))) break;
    basis.push(normalised(next));
  }
  const small = zeroMatrix(basis.length);
  small.re.set(
    basis.flatMap((left, j) =>
      basis.map((right, k) => (dot(left, products[k]) + dot(right, products[j])) / 2),
    ),
  );
  const { re } = eigenDecomposition(small).vectors;
  return normalised(combination(basis, re));
}

interface FoundMode {
  /** Of unit norm, with its largest value positive. */
  mode: Float64Array;
  /** The overlap of the modes that the two halves of the pulses give: near 1 when there is a mode to find. */
  agreement: number;
}

/** The mode whose variance most exceeds the vacuum's, or without a vacuum, is greatest. Yields the fraction done. */
export function* principalMode(signal: Traces[], vacuum: Traces[]): Generator<number, FoundMode> {
  const halves: Float64Array[] = [];
  for (const half of [0, 1]) {
    const halved = (traces: Traces) =>
      traces.map((sample) => sample.subarray((half * sample.length) >> 1, ((half + 1) * sample.length) >> 1));
    const [light, dark] = [signal.map(halved), vacuum.map(halved)];
    const excess = (vector: Float64Array) => {
      const product = covarianceTimes(light, vector);
      if (dark.length > 0) addMultiple(product, covarianceTimes(dark, vector), -1);
      return product;
    };
    const random = Random.keyed('temporal mode', half);
    const search = leadingVector(
      excess,
      Float64Array.from(signal[0], () => random.normal()),
    );
    let step = search.next();
    for (let done = 1; !step.done; step = search.next()) yield (half + done++ / LANCZOS_STEPS) / 2;
    halves.push(step.value);
  }
  const overlap = dot(halves[0], halves[1]);
  addMultiple(halves[0], halves[1], overlap < 0 ? -1 : 1);
  const peak = halves[0].reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
  return { mode: normalised(halves[0].map((value) => value / peak)), agreement: Math.abs(overlap) };
}
