import { proxy, releaseProxy, type Remote, wrap } from 'comlink';
import { useCallback, useEffect } from 'react';
import { create } from 'zustand';
import type { Conduct } from '../../../workers/study.worker.ts';
import type { Refusal } from '../../engine/outcome.ts';
import { defaultSettings } from '../../engine/settings.ts';
import { RecentCache } from '../../numerics/cache.ts';
import type { Study } from '../../studies/ledger.ts';
import { studyKeys, type StudySettings } from '../../studies/parameters.ts';
import { supervise } from '../engine/threads.ts';
import { failure } from '../engine/worker.ts';
import { useExplorer } from '../state/store.ts';

export interface StudyRun {
  /** The last one that had anything to draw. */
  study?: Study;
  status: 'working' | 'stopped' | 'done';
  /** That study belongs to other settings. */
  outdated: boolean;
  problem?: Refusal['problem'];
}

const useStudyRun = create<StudyRun>(() => ({ status: 'working', outdated: false }));

/** So that Back, or a visit to another view, runs nothing again. */
const finished = new RecentCache<{ study?: Study }>(12);

let thread: { end: () => void; conduct: Remote<Conduct>; busy: boolean } | undefined;

function connect() {
  const worker = new Worker(new URL('../../../workers/study.worker.ts', import.meta.url), { type: 'module' });
  const end = supervise(worker, (reason) => {
    release();
    useStudyRun.setState({ status: 'done', ...failure(reason) });
  });
  return { end, conduct: wrap<Conduct>(worker), busy: false };
}

/** Ends the worker and its pool at once, whatever they are in the middle of. */
function release() {
  // Comlink would otherwise keep the worker, and the call that it never answered, for good.
  thread?.conduct[releaseProxy]();
  thread?.end();
  thread = undefined;
}

/** An idle worker is kept, since its compiled code makes the next study quicker. */
const interrupt = () => thread?.busy && release();

async function start(settings: StudySettings) {
  interrupt();
  const kept = finished.get(settings, () => ({}));
  if (kept.study)
    return useStudyRun.setState({ ...kept, status: 'done', outdated: false, problem: undefined });

  const own = (thread ??= connect());
  const show = async (study: Study) => {
    if (own !== thread) return;
    if (study.progress === 1) kept.study = study;
    // The first snapshot is empty: it gives axes to a blank page, but must not replace a picture of its kind.
    if (study.progress > 0 || useStudyRun.getState().study?.against !== study.against)
      useStudyRun.setState({ study, outdated: false });
  };
  own.busy = true;
  useStudyRun.setState({ status: 'working', outdated: true, problem: undefined });
  const fault = await own.conduct(settings, proxy(show)).catch(failure);
  own.busy = false;
  if (own === thread) useStudyRun.setState({ status: 'done', ...(fault && { outdated: true, ...fault }) });
}

/** The next view to ask for a study must not be shown this one. */
function leave() {
  release();
  useStudyRun.setState(useStudyRun.getInitialState(), true);
}

function stop() {
  release();
  useStudyRun.setState({ status: 'stopped' });
}

/** Runs a study for as long as its caller is on show. A drag stops it, and the next one starts when the drag ends. */
export function useStudy(wanted: StudySettings) {
  const used = JSON.stringify(Object.fromEntries(studyKeys(wanted).map((key) => [key, wanted[key]])));
  const restart = useCallback(() => void start(settingsFrom(used)), [used]);
  useEffect(() => {
    let waiting = useExplorer.getState().dragging;
    if (waiting) useStudyRun.setState({ status: 'working', outdated: true });
    else restart();
    const unsubscribe = useExplorer.subscribe(({ dragging }) => {
      if (dragging || !waiting) return;
      waiting = false;
      restart();
    });
    return () => {
      unsubscribe();
      interrupt();
    };
  }, [restart]);
  useEffect(() => leave, []);

  const { study, ...run } = useStudyRun();
  return {
    ...run,
    study: study?.against === wanted.against ? study : undefined,
    stop,
    restart,
  };
}

/** What a study does not use takes its default, as it does in the library. */
const settingsFrom = (used: string) =>
  ({ ...defaultSettings, ...(JSON.parse(used) as object) }) as StudySettings;

export type LiveStudy = ReturnType<typeof useStudy>;
