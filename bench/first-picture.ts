// The page's first estimate, which the library never shows. It is therefore timed on the source.
import { estimators } from '../src/estimators/registry.ts';
import { inlinePool } from '../src/estimators/tasks.ts';
import { simulate } from '../src/index.ts';
import { parseValues } from '../src/parameters/parameter.ts';
import { medianMs } from './measure.ts';

const RUNS = 11;

export async function firstPictureMs(method: 'maxlik' | 'fock-series', spec: string, n: number) {
  const { load, parameters } = estimators[method];
  const solve = await load();
  const sets = Array.from({ length: 2 * RUNS }, (_, seed) => simulate(spec, { n, eta: 0.85, seed }));
  return medianMs(async (run) => {
    const problem = { data: sets[run], grid: { extent: 6, size: 256 }, pool: inlinePool, live: true };
    for await (const estimate of solve(problem, parseValues(parameters, {}) as never)) if (estimate) break;
  }, RUNS);
}
