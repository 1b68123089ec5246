/** The wave functions ψ_n(x) of the first `levels` Fock states, a row each. */
export function hermiteFunctions(levels: number, x: Float64Array): Float64Array {
  const count = x.length;
  const psi = new Float64Array(levels * count);
  for (let i = 0; i < count; i++) psi[i] = Math.PI ** -0.25 * Math.exp((-x[i] * x[i]) / 2);
  for (let n = 1; n < levels; n++) {
    const rise = Math.sqrt(2 / n);
    const fall = Math.sqrt((n - 1) / n);
    const twoBelow = Math.max(n - 2, 0) * count;
    for (let i = 0; i < count; i++) {
      psi[n * count + i] = rise * x[i] * psi[(n - 1) * count + i] - fall * psi[twoBelow + i];
    }
  }
  return psi;
}
