import type { FileSource } from '../../engine/session.ts';
import { defaultSettings, settingParameters, type Settings } from '../../engine/settings.ts';
import type { RecordingSummary } from '../../measurement/calibration.ts';
import { InputError } from '../../parameters/input-error.ts';
import type { Run } from '../engine/lane.ts';
import { ask, failure } from '../engine/worker.ts';
import { useExplorer } from '../state/store.ts';

export const QUESTIONS = {
  eta: 'Give the efficiency η, from 0.1 to 1. With 1, nothing is corrected for.',
  vacuumVariance: 'Say which units the readings are in.',
  phaseUnit: 'Say whether the phases are radians or degrees.',
};

export type Answers = Record<keyof typeof QUESTIONS, string>;

/** Only what the files state, or the link that was made with them. Nothing is guessed. */
export function knownAnswers({ stated, phaseUnit }: RecordingSummary): Answers {
  const { settings, awaitsFiles } = useExplorer.getState();
  const linked: Partial<Settings> = awaitsFiles ? settings : {};
  return {
    eta: String(linked.eta ?? stated.eta ?? ''),
    vacuumVariance: String(
      (typeof linked.vacuumVariance === 'number' ? linked : stated).vacuumVariance ?? '',
    ),
    phaseUnit: (linked.phaseUnit !== 'auto' && linked.phaseUnit) || (phaseUnit ?? ''),
  };
}

export function settingsFrom(answers: Answers, phases: string): Settings {
  const { settings, awaitsFiles } = useExplorer.getState();
  const given = (Object.keys(QUESTIONS) as (keyof Answers)[]).map((key) => {
    if (!answers[key].trim()) throw new InputError(QUESTIONS[key], key);
    return [key, settingParameters[key].parse(answers[key], key)] as const;
  });
  // What was set for other readings must not carry over to these.
  const kept = awaitsFiles ? settings : { ...defaultSettings, method: settings.method };
  return { ...kept, ...Object.fromEntries(given), phases };
}

/** The files replace what is on screen only once they have given a picture. */
export async function tryOut(settings: Settings, source: FileSource): Promise<Run['problem']> {
  const lane = 'trial';
  const quick: Settings = { ...settings, method: 'kernel', bandwidth: 1, grid: 8 };
  const outcome = await ask((session) => session.start({ settings: quick, source, lane })).catch(failure);
  if (outcome && 'problem' in outcome) return outcome.problem;
  await ask((session) => session.stop(lane));
}
