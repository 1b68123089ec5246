import type { Inspection } from '../../engine/inspection.ts';
import { settingParameters, type Settings } from '../../engine/settings.ts';
import { InputError } from '../../parameters/input-error.ts';
import { plainNumber } from '../controls/number-text.ts';
import { ask, failure } from '../engine/worker.ts';
import { change, notify, useExplorer } from '../state/store.ts';
import { answersOf, type Draft, type Problem } from './draft.ts';

const QUESTIONS = {
  eta: 'Give the efficiency η, from 0.1 to 1. With 1, nothing is corrected for.',
  vacuumVariance: 'Say which units the readings are in, or add a recording of the vacuum.',
};

function settingsFrom(draft: Draft, inspection: Inspection): Settings {
  const given = Object.entries(answersOf(draft, inspection)).map(([name, text]) => {
    const key = name as keyof typeof QUESTIONS;
    if (!text.trim()) throw new InputError(QUESTIONS[key], key);
    return [key, settingParameters[key].parse(plainNumber(text), key)] as const;
  });
  if (draft.settings.phaseUnit === 'auto' && !inspection.summary?.phaseUnit)
    throw new InputError('Say whether the phases are radians or degrees.', 'phaseUnit');
  return { ...draft.settings, ...Object.fromEntries(given) };
}

/** The files replace what is on screen only once they have given a picture. Undefined if they have. */
export async function adopt(
  draft: Draft,
  inspection: Inspection,
  stillWanted: () => boolean,
): Promise<Problem> {
  const { source, continues } = draft;
  const lane = 'trial';
  try {
    const settings = settingsFrom(draft, inspection);
    const quick: Settings = { ...settings, method: 'kernel', bandwidth: 1, grid: 8 };
    const outcome = await ask((session) => session.start({ settings: quick, source, lane })).catch(failure);
    await ask((session) => session.forget(lane));
    if (outcome && 'problem' in outcome) return outcome.problem;
    if (!stillWanted()) return;
    const { view } = useExplorer.getState().view;
    const fresh = { view: view === 'compare' ? view : 'explore', zoom: '', map: 'uncertainty' } as const;
    change({ settings, source, view: continues ? {} : fresh });
    notify();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
