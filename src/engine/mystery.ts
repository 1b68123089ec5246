import { fidelity } from '../quantum/comparison.ts';
import { stateNamed } from './reference.ts';
import { unseal } from './sealed.ts';
import type { Settings } from './settings.ts';
import { type Simulation, simulationKey, type Source } from './sources.ts';

/** Readings of a sealed state, with no more known of them than of a measurement. */
export function mysterySource(simulation: Simulation, sealed: string, settings: Settings): Source {
  const { data } = simulation.source({ ...settings, state: unseal(sealed) });
  return { key: simulationKey(settings, sealed), data };
}

export function solution(sealed: string, guess: string) {
  const state = unseal(sealed);
  return { state, fidelity: fidelity(stateNamed(guess, 'target'), stateNamed(state, 'state')) };
}
