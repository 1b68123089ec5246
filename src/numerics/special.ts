/** Stirling's series, after shifting x past 12. */
export function logGamma(x: number): number {
  let shift = 1;
  for (; x < 12; x++) shift *= x;
  const r = 1 / (x * x);
  const series = (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r * (1 / 1680 - r / 1188)))) / x;
  return (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + series - Math.log(shift);
}

/** The chance that a χ² variable with these degrees of freedom exceeds `value`. */
export function chiSquareTail(value: number, degrees: number): number {
  if (value <= 0) return 1;
  if (value === Infinity) return 0;
  const [a, x] = [degrees / 2, value / 2];
  const front = Math.exp(a * Math.log(x) - x - logGamma(a));
  if (x < a + 1) {
    let sum = 0;
    for (let k = 1, term = 1 / a; term > 1e-17 * sum; term *= x / (a + k++)) sum += term;
    return 1 - front * sum;
  }
  // Legendre's continued fraction, from the bottom up.
  let fraction = 0;
  for (let k = Math.ceil(80 + 8 * Math.sqrt(a)); k > 0; k--) {
    fraction = (k * (a - k)) / (x - a + 2 * k + 1 + fraction);
  }
  return front / (x - a + 1 + fraction);
}

export function normalCdf(x: number): number {
  const tail = chiSquareTail(x * x, 1) / 2;
  return x < 0 ? tail : 1 - tail;
}

/** The inverse of `normalCdf`: Abramowitz and Stegun 26.2.23, polished by one step of Halley's method. */
export function normalQuantile(probability: number): number {
  if (probability > 0.5) return -normalQuantile(1 - probability);
  if (probability <= 0) return -Infinity;
  const t = Math.sqrt(-2 * Math.log(probability));
  const x =
    (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308))) - t;
  const step = (normalCdf(x) - probability) * Math.sqrt(2 * Math.PI) * Math.exp((x * x) / 2);
  return x - step / (1 + (x * step) / 2);
}

/** Half the width of a 95% interval, in standard deviations. */
export const Z_95 = 1.959964;

/** The Gauss–Legendre rule on [0, 1]. Its weights sum to 1. */
export function gaussLegendre(count: number): { nodes: Float64Array; weights: Float64Array } {
  const nodes = new Float64Array(count);
  const weights = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    let x = -Math.cos((Math.PI * (i + 0.75)) / (count + 0.5));
    let slope = 1;
    for (let step = 0; step < 6; step++) {
      let [below, value] = [1, x];
      for (let n = 2; n <= count; n++)
        [below, value] = [value, ((2 * n - 1) * x * value - (n - 1) * below) / n];
      slope = (count * (x * value - below)) / (x * x - 1);
      x -= value / slope;
    }
    nodes[i] = (x + 1) / 2;
    weights[i] = 1 / ((1 - x * x) * slope * slope);
  }
  return { nodes, weights };
}

/** sin(x)/x */
export const sinc = (x: number) => (x === 0 ? 1 : Math.sin(x) / x);
