import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import type { Pool } from '../tasks.ts';
import type { Arm, Arms } from './arms.ts';

interface Plan {
  count: number;
  seed: number;
  rank?: number;
}

/**
 * Fills the arms up to `count` resamples between them, and yields how many are done. Resample i of an arm has
 * its own random stream, so neither the pool's size nor an interruption changes it.
 */
export async function* fillArms(
  arms: Arms,
  { count, seed, rank }: Plan,
  pool: Pool,
): AsyncGenerator<number, void> {
  const wanted = [Math.ceil(count / 2), Math.floor(count / 2)];
  const asked = arms.map(({ resamples }) => resamples.length);
  // A task should take some tens of milliseconds.
  const batch = Math.ceil(1500 / arms[0].world.size ** 2 / Math.max(Math.log10(arms[0].cells.total) - 3, 1));
  const running: { arm: Arm; first: number; fits: Promise<DensityMatrix[]> }[] = [];
  for (;;) {
    while (running.length < pool.size && (asked[0] < wanted[0] || asked[1] < wanted[1])) {
      const side = wanted[0] - asked[0] >= wanted[1] - asked[1] ? 0 : 1;
      const first = asked[side];
      asked[side] = Math.min(first + Math.min(batch, 25), wanted[side]);
      const keys = Array.from(
        { length: asked[side] - first },
        (_, i) => `${seed}/bootstrap/${side}/${first + i}`,
      );
      const { cells, world } = arms[side];
      const fits = pool.run('resample', { cells, world, rank, keys });
      // A failure is thrown where its turn is awaited, or is nobody's concern once the run has been dropped.
      fits.catch(() => undefined);
      running.push({ arm: arms[side], first, fits });
    }
    const next = running.shift();
    if (!next) return;
    (await next.fits).forEach((rho, i) => (next.arm.resamples[next.first + i] = rho));
    yield arms[0].resamples.length + arms[1].resamples.length;
  }
}
