import type { DataSet } from '../measurement/data-set.ts';
import { cachedOn } from '../numerics/cache.ts';
import { linspace } from '../numerics/grid.ts';
import { spreadIndex } from '../numerics/spread-index.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import { quadratureDensity } from '../quantum/marginal.ts';
import { gridParameters } from './settings.ts';

const whole = (reach: number) => Math.min(Math.max(Math.ceil(reach), 4), gridParameters.extent.max);

/** The whole number beyond which q and p each lie with a probability under 0.05%. */
export const stateExtent = cachedOn((rho: DensityMatrix): number => {
  const x = linspace(-20, 20, 321);
  const reaches = [0, Math.PI / 2].map((phase) => {
    const density = quadratureDensity(rho, phase, x);
    let [i, outside] = [0, 0];
    while (outside < 5e-4 && x[i] < 0) outside += (density[i] + density[x.length - 1 - i++]) * (x[1] - x[0]);
    return -x[i];
  });
  return whole(Math.max(...reaches));
});

/** The same from the readings alone: their 99.5th percentile, less what loss adds, with a margin. */
export const dataExtent = cachedOn(({ quadrature, eta }: DataSet): number => {
  const count = Math.min(quadrature.length, 4000);
  const sizes = new Float32Array(count);
  for (let i = 0; i < count; i++) sizes[i] = Math.abs(quadrature[spreadIndex(i, count, quadrature.length)]);
  const beyondVacuum = sizes.sort()[Math.floor(0.995 * count)] - 1.8;
  return whole((beyondVacuum || 0) / Math.sqrt(eta) + 3);
});
