// The estimator as it is defined, one reading at a time. It shares no code with the fast route.

/** K(u), by Simpson's rule on a fine table of u. */
export function exactKernel(h, eta, window = 'hard') {
  const gamma = (1 - eta) / (4 * eta);
  const [top, panels, du] = [(window === 'hard' ? 1 : 2) / h, 4000, h / 40];
  const table = new Float64Array(Math.ceil(45 / du));
  for (let k = 0; k <= panels; k++) {
    const t = (k * top) / panels;
    const simpson = ((k % panels === 0 ? 1 : k % 2 ? 4 : 2) * top) / (3 * panels);
    const kept = t * h <= 1 ? 1 : Math.cos((Math.PI / 2) * (t * h - 1)) ** 2;
    const weight = (simpson * kept * t * Math.exp(gamma * t * t)) / (2 * Math.PI);
    const twiceCos = 2 * Math.cos(t * du);
    for (let i = 0, before = twiceCos / 2, cos = 1; i < table.length; i++) {
      table[i] += weight * cos;
      const after = twiceCos * cos - before;
      before = cos;
      cos = after;
    }
  }
  return (u) => {
    const i = Math.floor(Math.abs(u) / du);
    return table[i] + (Math.abs(u) / du - i) * (table[i + 1] - table[i]);
  };
}

/** Σ w K(q cos φ + p sin φ − Z) at each point. */
export function directSum({ phase, quadrature, eta }, kernel, points, weightOf = () => 1 / phase.length) {
  const sums = new Float64Array(points.length);
  for (let i = 0; i < phase.length; i++) {
    const [cos, sin, z, weight] = [
      Math.cos(phase[i]),
      Math.sin(phase[i]),
      quadrature[i] / Math.sqrt(eta),
      weightOf(i),
    ];
    for (let k = 0; k < points.length; k++)
      sums[k] += weight * kernel(points[k][0] * cos + points[k][1] * sin - z);
  }
  return sums;
}

/** The fast estimate's largest distance from `exact`, over the allowed one, at 6 × 6 points that include the corners. */
export function shareOfTolerance({ axis, wigner }, exact) {
  const indices = [0, 51, 102, 128, 204, 255];
  const cells = indices.flatMap((row) => indices.map((column) => [row, column]));
  const expected = exact(cells.map(([row, column]) => [axis[column], axis[row]]));
  const peak = Math.max(...wigner.map((row) => Math.max(...row.map(Math.abs))));
  const distance = Math.max(...cells.map(([row, column], k) => Math.abs(wigner[row][column] - expected[k])));
  return distance / (peak > 1 / Math.PI ? 0.003 * peak : 0.001);
}
