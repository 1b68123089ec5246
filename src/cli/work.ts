/** The commands that take threads and time. `home` is the built command, beside which lies its worker. */
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { cautionsOf } from '../engine/cautions.ts';
import { createPool, type ThreadPool } from '../engine/pool.ts';
import { type Options, reconstructFiles, type Study, type StudyOptions, studySnapshots } from '../index.ts';
import type { StudyTasks } from '../studies/tasks.ts';
import { readPaths } from './input.ts';
import { type OutputOptions, prepareOutputs } from './outputs.ts';
import { estimateProducts, studyProducts } from './products.ts';
import { specFor } from './states.ts';
import { progressLine, say } from './terminal.ts';
import { spawnThread } from './threads.ts';

const MOST_AUTOMATIC_THREADS = 8;
/** The shell's status for a command that Ctrl+C ended. */
const INTERRUPTED = 130;

interface WorkOptions extends OutputOptions {
  threads?: number | 'auto';
}

export type ReconstructOptions = Omit<Options, 'target'> &
  WorkOptions & { target?: string; vacuum?: string[]; mode?: string[] };
export type StudyCommandOptions = StudyOptions & WorkOptions;

/** The threads end only after the work has written its result: on a busy machine, ending one can abort Node 20. */
async function withThreads(
  threads: WorkOptions['threads'] = 'auto',
  home: URL,
  work: (pool: ThreadPool<StudyTasks>) => Promise<void>,
) {
  const size = threads === 'auto' ? Math.min(availableParallelism(), MOST_AUTOMATIC_THREADS) : threads;
  const pool = createPool<StudyTasks>(() => spawnThread(new URL('worker.js', home)), size);
  await work(pool).finally(pool.close);
}

export async function reconstructPaths(
  paths: string[],
  { vacuum, mode, target, threads, out, plot, ...options }: ReconstructOptions,
  home: URL,
) {
  const compared = target ? await specFor(target) : undefined;
  const sidePaths = [vacuum, mode, compared?.paths].flatMap((some) => some ?? []);
  const files = await readPaths(paths, ...sidePaths);
  const beside = { vacuum: vacuum && (await readPaths(vacuum)), mode: mode && (await readPaths(mode)) };
  const inputs = [files, beside.vacuum, beside.mode].flatMap((some = []) => some.map(({ name }) => name));
  const write = await prepareOutputs({ out, plot }, estimateProducts, [...inputs, ...sidePaths]);

  await withThreads(threads, home, async (pool) => {
    const progress = progressLine();
    const run = { ...beside, pool: pool.size > 1 ? pool : undefined, onProgress: progress.show };
    const result = await reconstructFiles(files, { ...options, target: compared?.spec }, run).finally(
      progress.clear,
    );
    for (const note of result.notes ?? []) say(`note: ${note}`);
    for (const warning of cautionsOf(result)) say(`warning: ${warning}`);
    await write({ ...result, files: { readings: paths, vacuum, mode } });
  });
}

/** Ctrl+C ends it early, with what it has found by then. */
export async function studyState(
  given: string,
  { threads, out, plot, ...options }: StudyCommandOptions,
  home: URL,
) {
  const { spec, paths } = await specFor(given);
  const write = await prepareOutputs({ out, plot }, studyProducts, paths);
  await withThreads(threads, home, async (pool) => {
    const progress = progressLine();
    let last: Study | undefined;
    const work = async () => {
      for await (const study of studySnapshots(spec, options, { pool })) {
        if (process.exitCode === INTERRUPTED) return;
        last = study;
        progress.show({ label: 'Study', fraction: last.progress });
      }
    };
    const interrupted = once(process, 'SIGINT').then(() => (process.exitCode = INTERRUPTED));
    await Promise.race([work(), interrupted]).finally(progress.clear);
    if (!last) return;
    for (const warning of last.warnings) say(`warning: ${warning}`);
    await write(last);
  });
}
