/** Turns logarithms, in place, into shares that sum to 1. None is ever 0. */
export function toShares(logarithms: Float64Array) {
  let [largest, total] = [-Infinity, 0];
  for (let i = 0; i < logarithms.length; i++) if (logarithms[i] > largest) largest = logarithms[i];
  for (let i = 0; i < logarithms.length; i++) total += logarithms[i] = Math.exp(logarithms[i] - largest);
  for (let i = 0; i < logarithms.length; i++) logarithms[i] = logarithms[i] / total + 1e-30;
}

/** Turns a gradient in the shares' logarithms, in place, into one in what `toShares` was given. Returns its sum. */
export function throughShares(shares: Float64Array, slopes: Float64Array): number {
  let total = 0;
  for (let i = 0; i < slopes.length; i++) total += slopes[i];
  for (let i = 0; i < slopes.length; i++) slopes[i] -= total * shares[i];
  return total;
}
