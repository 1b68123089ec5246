import type { Solver } from '../estimators/estimator.ts';
import { estimators } from '../estimators/registry.ts';
import { methodKeys, pickSettings, type Settings } from './settings.ts';

/** The chosen method's solver, and those of the settings that it takes. */
export async function solverFor(settings: Settings) {
  const solve = (await estimators[settings.method].load()) as Solver<Partial<Settings>>;
  return { solve, options: pickSettings(settings, methodKeys(settings.method)) };
}
