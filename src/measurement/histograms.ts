/** Readings that stand for a histogram, so that everything downstream counts its errors from the true number of them. */

/** The edges of bins with these centres, which may be unevenly spaced. */
export function edgesAround(centres: Float64Array): Float64Array {
  const edges = new Float64Array(centres.length + 1);
  for (let k = 1; k < centres.length; k++) edges[k] = (centres[k - 1] + centres[k]) / 2;
  edges[0] = 2 * centres[0] - edges[1];
  edges[centres.length] = 2 * centres.at(-1)! - edges[centres.length - 1];
  return edges;
}

/** Whole counts in proportion to the weights, whose running sum is never more than half a reading out. */
export function countsFrom(weights: Float64Array, total: number): Float64Array {
  const whole = weights.reduce((sum, weight) => sum + weight);
  let [sum, before] = [0, 0];
  return weights.map((weight) => {
    const from = before;
    before = Math.round((total * (sum += weight)) / whole);
    return before - from;
  });
}

/**
 * Each bin's readings, at even quantiles of a density that slopes as the neighbouring bins do. For bins of width w
 * the centres would add w²/12 to the variance, and an even spread w²/6. The slope cancels that, to order w⁴.
 */
export function spreadOverBins(edges: Float64Array, counts: Float64Array): Float64Array {
  const readings = new Float64Array(counts.reduce((sum, count) => sum + count));
  const centre = (k: number) => (edges[k] + edges[k + 1]) / 2;
  const density = (k: number) => counts[k] / Math.abs(edges[k + 1] - edges[k]);
  let at = 0;
  counts.forEach((count, k) => {
    const width = edges[k + 1] - edges[k];
    const [below, above] = [Math.max(k - 1, 0), Math.min(k + 1, counts.length - 1)];
    const slope = (density(above) - density(below)) / (centre(above) - centre(below));
    const tilt = (slope * width) / (2 * density(k));
    for (let i = 0; i < count; i++)
      readings[at++] = edges[k] + width * tiltedQuantile((i + 0.5) / count, tilt);
  });
  return readings;
}

/** Across a bin, from u = 0 to 1, of a density in proportion to 1 + tilt (2u − 1), or as steep as one can be. */
export function tiltedQuantile(share: number, wanted: number): number {
  const tilt = Math.min(Math.max(wanted, -1), 1);
  return (2 * share) / (1 - tilt + Math.sqrt((1 - tilt) ** 2 + 4 * tilt * share));
}
