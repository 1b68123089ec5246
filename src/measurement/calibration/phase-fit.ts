/** Fits the mean and the variance of readings against their phase, in the readings' own units. */
import { sumOver } from '../../numerics/sum.ts';
import { summing } from './sums.ts';

/** A phase is replaced by the mean of its sector, which is exact for fixed phases and within 0.2° otherwise. */
const SECTORS = 1024;
const FIELDS = 6;
const CHUNK = 1024;

interface Sector {
  phase: number;
  count: number;
  mean: number;
  /** Central moments of order 2, 3 and 4. */
  m2: number;
  m3: number;
  m4: number;
}

export interface Uncertain {
  value: number;
  /** One standard error. */
  error: number;
}

interface Misfit {
  chiSquare: number;
  degrees: number;
  /** The r.m.s. distance from the curve, less what noise accounts for. */
  size: number;
}

export interface PhaseFit {
  /** The c of y = c + a cos φ + b sin φ. Absent when the phases cannot tell it from a displacement. */
  offset?: Uncertain;
  /** √(a² + b²) */
  amplitude: number;
  /** The variance about that curve, averaged over phase. */
  variance: number;
  /** Of the covariance matrix of q and p. Absent with fewer than three directions. */
  determinant?: Uncertain;
  /** The coefficients of 1, cos and sin: of φ for the mean, and of 2φ for the variance. */
  meanCurve?: number[];
  varianceCurve?: number[];
  /** The widest range with next to no readings, in radians: of the whole circle, and of directions (φ modulo π). */
  circleGap: number;
  directionGap: number;
  /** The phase opposite the middle of the circle's gap. */
  circleMiddle: number;
  /** The distinct phases, told apart to about a third of a degree. */
  phaseCount: number;
  /** How far the mean and the variance stray from those curves. */
  misfits?: { mean?: Misfit; variance?: Misfit };
  /** Only without phases. */
  skewness?: number;
}

function sectorSums(phase: Float64Array, quadrature: Float64Array, radiansPerUnit: number): Float64Array {
  const [phases, readings] = [SECTORS * FIELDS, SECTORS * FIELDS + CHUNK];
  const heap = summing.heap(readings + CHUNK).fill(0, 0, phases);
  const sectorsPerUnit = (radiansPerUnit * SECTORS) / (2 * Math.PI);
  const origin = quadrature[0]; // Keeps a large offset from swamping the higher moments.
  for (let from = 0; from < phase.length; from += CHUNK) {
    const count = Math.min(phase.length - from, CHUNK);
    heap.set(phase.subarray(from, from + count), phases);
    heap.set(quadrature.subarray(from, from + count), readings);
    summing.kernels.addToSectors(8 * phases, 8 * readings, count, sectorsPerUnit, origin, SECTORS, 0);
  }
  return heap.slice(0, phases);
}

function sectorsOf(phase: Float64Array, quadrature: Float64Array, radiansPerUnit: number): Sector[] {
  const sums = sectorSums(phase, quadrature, radiansPerUnit);
  const origin = quadrature[0];
  const sectors: Sector[] = [];
  for (let s = 0; s < SECTORS; s++) {
    const count = sums[s * FIELDS];
    if (count === 0) continue;
    const shift = sums[s * FIELDS + 1] / count;
    const m = sums[s * FIELDS + 2] / count;
    const m2 = sums[s * FIELDS + 3] / count;
    const m3 = sums[s * FIELDS + 4] / count;
    const m4 = sums[s * FIELDS + 5] / count;
    sectors.push({
      phase: (2 * Math.PI * (s + shift)) / SECTORS,
      count,
      mean: origin + m,
      m2: m2 - m * m,
      m3: m3 - m * (3 * m2 - 2 * m * m),
      m4: m4 - m * (4 * m3 - m * (6 * m2 - 3 * m * m)),
    });
  }
  return sectors;
}

/** `count` values seen at one angle. */
interface Group {
  angle: number;
  cos: number;
  sin: number;
  count: number;
  mean: number;
  variance: number;
}

const dot = (a: number[], b: number[]) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const heightOf = (curve: number[], { cos, sin }: Group) => curve[0] + curve[1] * cos + curve[2] * sin;
const groupAt = (angle: number, count: number, mean: number, variance: number): Group => ({
  angle,
  cos: Math.cos(angle),
  sin: Math.sin(angle),
  count,
  mean,
  variance,
});
const cross = (a: number[], b: number[]) =>
  [0, 1, 2].map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);

/** Least squares on 1, cos and sin. Undefined when the angles do not determine all three. */
function fitSinusoid(groups: Group[], total: number) {
  let [c, s, cc, cs, y, yc, ys] = [0, 0, 0, 0, 0, 0, 0];
  for (const { count, cos, sin, mean } of groups) {
    const weight = count / total;
    c += weight * cos;
    s += weight * sin;
    cc += weight * cos * cos;
    cs += weight * cos * sin;
    y += weight * mean;
    yc += weight * mean * cos;
    ys += weight * mean * sin;
  }
  const normal = [
    [1, c, s],
    [c, cc, cs],
    [s, cs, 1 - cc],
  ];
  const adjugate = [0, 1, 2].map((j) => cross(normal[(j + 1) % 3], normal[(j + 2) % 3]));
  const determinant = dot(normal[0], adjugate[0]);
  if (determinant < 1e-9) return undefined;
  const solve = (side: number[]) => adjugate.map((row) => dot(row, side) / determinant);
  const coefficients = solve([y, yc, ys]);
  return {
    coefficients,
    /** The standard error of gradient · coefficients, allowing the scatter to change with the angle. */
    errorOf(gradient: number[]) {
      const influence = solve(gradient);
      const squares = sumOver(groups, (group) => {
        const lever = heightOf(influence, group);
        const miss = group.mean - heightOf(coefficients, group);
        return group.count * lever * lever * (group.variance + miss * miss);
      });
      return Math.sqrt(Math.max(squares, 0)) / total;
    },
  };
}

export const ARCS = 24;
const FEWEST_IN_ARC = 100;

/** Pools the groups in arcs of the phase, which is their angle over `harmonic`. */
function misfitOf(groups: Group[], curve: number[], harmonic: number): Misfit {
  const arcs = Array.from({ length: ARCS }, () => ({ count: 0, sum: 0, squares: 0 }));
  for (const group of groups) {
    const { angle, count, mean, variance } = group;
    const arc = arcs[Math.round((ARCS * angle) / (2 * Math.PI * harmonic) + ARCS) % ARCS];
    const miss = mean - heightOf(curve, group);
    arc.count += count;
    arc.sum += count * miss;
    arc.squares += count * (variance + miss * miss);
  }
  const filled = arcs.filter(({ count }) => count >= FEWEST_IN_ARC);
  const readings = sumOver(filled, ({ count }) => count);
  // The curve's own errors reach a quiet arc from the loud ones, so none counts as quieter than the average.
  const typical = sumOver(filled, ({ squares }) => squares) / readings;
  return {
    chiSquare: sumOver(filled, ({ count, sum, squares }) => sum ** 2 / Math.max(squares, count * typical)),
    degrees: filled.length,
    size: Math.sqrt(
      Math.max(sumOver(filled, ({ count, sum, squares }) => (sum ** 2 - squares) / count) / readings, 0),
    ),
  };
}

/** A few stray readings do not fill a gap. */
function widestGap(sectors: Sector[], period: number, total: number) {
  const strays = Math.min(total / 200, 50);
  const sorted = sectors
    .map(({ phase, count }) => ({ phase: (phase + period) % period, count }))
    .sort((a, b) => a.phase - b.phase);
  const { length } = sorted;
  let widest = { width: 0, from: 0 };
  for (let from = 0; from < length; from++) {
    let to = from + 1;
    for (let held = sorted[to % length].count; held <= strays; held += sorted[to % length].count) to++;
    const width = sorted[to % length].phase + (to < length ? 0 : period) - sorted[from].phase;
    if (width > widest.width) widest = { width, from: sorted[from].phase };
  }
  return widest;
}

export function fitPhaseDependence(
  phase: Float64Array,
  quadrature: Float64Array,
  radiansPerUnit: number,
): PhaseFit {
  const total = phase.length;
  const sectors = sectorsOf(phase, quadrature, radiansPerUnit);
  const levels = sectors.map(({ phase, count, mean, m2 }) => groupAt(phase, count, mean, m2));
  const means = fitSinusoid(levels, total);
  const squaredResiduals = sectors.map(({ phase, count, mean, m2, m3, m4 }, s) => {
    const miss = means ? mean - heightOf(means.coefficients, levels[s]) : 0;
    return groupAt(2 * phase, count, m2 + miss * miss, m4 - m2 * m2 + 4 * miss * (m3 + miss * m2));
  });
  const variances = fitSinusoid(squaredResiduals, total);
  const gap = widestGap(sectors, 2 * Math.PI, total);
  const fit: PhaseFit = {
    amplitude: means ? Math.hypot(means.coefficients[1], means.coefficients[2]) : 0,
    variance: sumOver(squaredResiduals, ({ count, mean }) => count * mean) / total,
    meanCurve: means?.coefficients,
    varianceCurve: variances?.coefficients,
    misfits: {
      mean: means && misfitOf(levels, means.coefficients, 1),
      variance: variances && misfitOf(squaredResiduals, variances.coefficients, 2),
    },
    phaseCount: sectors.length,
    circleGap: gap.width,
    circleMiddle: gap.from + gap.width / 2 + Math.PI,
    directionGap: widestGap(sectors, Math.PI, total).width,
  };
  if (means) fit.offset = { value: means.coefficients[0], error: means.errorOf([1, 0, 0]) };
  if (variances) {
    // Var X_φ = v + u cos 2φ + w sin 2φ, and the covariance matrix has the determinant v² − u² − w².
    const [v, u, w] = variances.coefficients;
    fit.variance = v;
    fit.determinant = { value: v * v - u * u - w * w, error: variances.errorOf([2 * v, -2 * u, -2 * w]) };
  }
  return fit;
}

/** The same for readings whose phases are taken to be uniform, so that neither curve depends on the phase. */
export function fitWithoutPhases(quadrature: Float64Array): PhaseFit {
  const { length } = quadrature;
  const [{ mean, m2: variance, m3: third, m4: fourth }] = sectorsOf(new Float64Array(length), quadrature, 1);
  return {
    offset: { value: mean, error: Math.sqrt(variance / length) },
    amplitude: 0,
    variance,
    determinant: { value: variance ** 2, error: 2 * variance * Math.sqrt((fourth - variance ** 2) / length) },
    meanCurve: [mean, 0, 0],
    varianceCurve: [variance, 0, 0],
    phaseCount: SECTORS,
    circleGap: 0,
    circleMiddle: 0,
    directionGap: 0,
    skewness: third / variance ** 1.5,
  };
}
