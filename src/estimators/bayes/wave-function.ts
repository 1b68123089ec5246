import { linspace } from '../../numerics/grid.ts';
import { multiply, rowsOf } from '../../numerics/matrix.ts';
import { type DensityMatrix, photonProbabilities } from '../../quantum/density-matrix.ts';
import { factorOfState } from '../../quantum/factor.ts';
import { hermiteFunctions } from '../../quantum/hermite.ts';
import { addScaled, overlap, weighted } from './blend/columns.ts';
import { credibleBand } from './credible.ts';
import type { WaveFunction } from './diagnostics.ts';

const POINTS = 241;

/** The ket of a pure state: its matrix's heaviest column. */
function ketIn(rho: DensityMatrix, levels: number): Float64Array {
  const weights = photonProbabilities(rho);
  const k = weights.indexOf(Math.max(...weights));
  const ket = new Float64Array(2 * levels);
  for (let n = 0; n < rho.size; n++) {
    ket[2 * n] = rho.re[n * rho.size + k];
    ket[2 * n + 1] = rho.im[n * rho.size + k];
  }
  return weighted(ket, 1);
}

/** Around the mean's leading eigenvector, turned so that its wave function is as nearly real as it can be. */
export function waveFunctionOf(mean: DensityMatrix, draws: DensityMatrix[], extent: number): WaveFunction {
  const levels = mean.size;
  const leading = weighted(factorOfState(mean, 1), 1);
  const conjugate = leading.map((value, i) => (i % 2 ? -value : value));
  const [re, im] = overlap(leading, conjugate);
  const turn = (ket: Float64Array, angle: number) => {
    const turned = new Float64Array(ket.length);
    addScaled(turned, ket, Math.cos(angle), Math.sin(angle));
    return turned;
  };
  const real = turn(leading, Math.atan2(im, re) / 2);
  const heaviest = real.reduce((largest, value, i) =>
    i % 2 || Math.abs(value) < Math.abs(largest) ? largest : value,
  );
  const centre = heaviest < 0 ? turn(real, Math.PI) : real;
  const aligned = draws.map((rho) => {
    const ket = ketIn(rho, levels);
    const [re, im] = overlap(ket, centre);
    return turn(ket, Math.atan2(im, re));
  });

  const q = linspace(-extent, extent, POINTS);
  const basis = hermiteFunctions(levels, q);
  const kets = [centre, ...aligned];
  const bandOf = (part: number) => {
    const amplitudes = new Float64Array(kets.length * levels).map(
      (_, i) => kets[Math.floor(i / levels)][2 * (i % levels) + part],
    );
    const [value, ...curves] = rowsOf(multiply(amplitudes, basis, [kets.length, levels, POINTS]), POINTS);
    return credibleBand(value.slice(), curves);
  };
  return { q, re: bandOf(0), im: bandOf(1) };
}
