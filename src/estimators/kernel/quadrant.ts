import { fourier, powerOfTwoFrom } from '../../numerics/fourier.ts';

/** Each node holds cos φ, sin φ, and the amplitudes of cos·cos, cos·sin, sin·cos and sin·sin in (q, p). */
export const NODE_LENGTH = 6;

let harmonics = new Float64Array(0);
let values = new Float64Array(0);

/**
 * One ring of the spectrum as standing waves, at directions in the first quadrant. A wave exp(it r·e) has
 * harmonics up to about tr, the `extent`, so the ring's higher ones cannot reach the grid and are left out.
 */
export function quadrantOf(ring: Float64Array, extent: number): Float64Array {
  const points = powerOfTwoFrom(2 * (extent + 2 * Math.cbrt(extent) + 4));
  if (harmonics.length < 2 * points) [harmonics, values] = [0, 1].map(() => new Float64Array(2 * points));
  harmonics.fill(0, 0, 2 * points).set(ring.subarray(0, Math.min(points, ring.length)));
  harmonics[0] /= 2;
  // The real part of entry i is half the Hartley transform of the readings at the phase −2πi / points.
  fourier(points).transform(values, harmonics);

  const quarter = points / 4;
  const nodes = new Float64Array((quarter + 1) * NODE_LENGTH);
  const [turnCos, turnSin] = [Math.cos((2 * Math.PI) / points), Math.sin((2 * Math.PI) / points)];
  for (let i = 0, at = 0; i <= quarter; i++, at += NODE_LENGTH) {
    const weight = (i === 0 || i === quarter ? 1 : 2) / points;
    const first = values[2 * ((points - i) % points)];
    const second = values[points + 2 * i];
    const third = values[points - 2 * i];
    const fourth = values[2 * i];
    nodes[at] = i ? nodes[at - NODE_LENGTH] * turnCos - nodes[at - NODE_LENGTH + 1] * turnSin : 1;
    nodes[at + 1] = i ? nodes[at - NODE_LENGTH + 1] * turnCos + nodes[at - NODE_LENGTH] * turnSin : 0;
    nodes[at + 2] = weight * (first + second + third + fourth);
    nodes[at + 3] = weight * (first + second - third - fourth);
    nodes[at + 4] = weight * (first - second - third + fourth);
    nodes[at + 5] = weight * (second + fourth - first - third);
  }
  return nodes;
}
