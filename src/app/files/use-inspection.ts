import { proxy } from 'comlink';
import { useEffect, useRef, useState } from 'react';
import type { Inspection } from '../../engine/inspection.ts';
import { pickSettings, type SettingKey } from '../../engine/settings.ts';
import { readingParameters } from '../../measurement/calibration/parameters.ts';
import { ask, failure } from '../engine/worker.ts';
import type { Draft } from './draft.ts';

const KEYS = [...Object.keys(readingParameters), 'phaseUnit', 'offset'] as SettingKey[];

/** What the worker makes of the files. The last answer stays while the next is awaited, and leaving cancels the reading. */
export function useInspection({ source, settings }: Draft) {
  const question = JSON.stringify([source.key, pickSettings(settings, KEYS)]);
  const [answer, setAnswer] = useState<{ question: string; inspection: Inspection }>();
  const [progress, setProgress] = useState<{ question: string; fraction: number }>();
  const asked = useRef<string>(undefined);

  useEffect(() => () => void (asked.current = undefined), []);
  useEffect(() => {
    if (asked.current === question) return;
    asked.current = question;
    const watcher = proxy((fraction: number) => {
      if (asked.current !== undefined) setProgress({ question: asked.current, fraction });
      return asked.current !== undefined;
    });
    void ask((session) => session.inspect(source, settings, watcher))
      .catch(failure)
      .then((outcome) => {
        const inspection = 'problem' in outcome ? { parts: [], ...outcome } : outcome.value;
        if (inspection && asked.current === question) setAnswer({ question, inspection });
      });
  }, [question, source, settings]);

  return {
    inspection: answer?.inspection,
    waiting: answer?.question !== question,
    fraction: progress?.question === question ? progress.fraction : undefined,
  };
}
