import type { Method } from '../estimators/registry.ts';
import { Ledger, type Study } from './ledger.ts';
import type { StudySettings } from './parameters.ts';
import { experimentOf, type Plan, planOf } from './plan.ts';
import type { StudyPool } from './tasks.ts';

/** Starts a trial, and gives what enters its result in the ledger. */
type Job = { start: () => Promise<() => void>; wanted?: () => boolean };

function jobsOf(plan: Plan, pool: StudyPool, ledger: Ledger): Job[] {
  const { grid, values, methods } = plan;
  const { against } = plan.settings;
  const repeats = Array.from({ length: plan.settings.repeats }, (_, repeat) => repeat);
  if (against === 'bandwidth' || against === 'kappa') {
    return repeats.map((repeat) => ({
      async start() {
        const scores = await pool.run('kernelTrial', {
          settings: experimentOf(plan, repeat),
          grid,
          against,
          values,
        });
        return () => ledger.addKernel(repeat, scores);
      },
    }));
  }

  const seeks = against === 'negativity';
  const job = (method: Method, point: number, repeat: number): Job => ({
    wanted: () => !ledger.hasAnswer(method) && !ledger.isHopeless(method, point),
    async start() {
      const settings = {
        ...experimentOf(plan, repeat),
        method,
        [against === 'eta' ? 'eta' : 'n']: values[point],
      };
      const score = await pool.run('methodTrial', { settings, grid, seeks });
      return () => ledger.add(method, point, repeat, score);
    },
  });
  // A search climbs through n until it has its answer. Otherwise whole curves come first, and then grow surer.
  return seeks
    ? methods.flatMap((method) =>
        values.flatMap((_, point) => repeats.map((repeat) => job(method, point, repeat))),
      )
    : repeats.flatMap((repeat) =>
        methods.flatMap((method) => values.map((_, point) => job(method, point, repeat))),
      );
}

const SNAPSHOT_MS = 100;

/**
 * Repeats an experiment over the pool, and yields what is known as it comes in; the last snapshot has a progress
 * of 1. Trials are entered in their planned order, whichever ends first. Dropping the generator stops the study.
 */
export async function* runStudy(settings: StudySettings, pool: StudyPool): AsyncGenerator<Study, void> {
  const started = performance.now();
  const plan = planOf(settings);
  const ledger = new Ledger(plan);
  const snapshot = (progress: number) => ledger.snapshot(progress, (performance.now() - started) / 1000);
  const jobs = jobsOf(plan, pool, ledger);
  const isWanted = (job?: Job) => job && (job.wanted?.() ?? true);
  // Threads get work to spare, so that none waits for a slower one. The caller's own thread gets none.
  const ahead = 2 * pool.size - 1;
  const running = new Map<number, Promise<() => void>>();

  yield snapshot(0);
  let shown = -Infinity;
  for (let done = 0; done < jobs.length; done++) {
    for (let next = done; next < done + ahead; next++) {
      if (running.has(next) || !isWanted(jobs[next])) continue;
      running.set(next, jobs[next].start());
      // A study that is dropped never awaits its last trials.
      running.get(next)!.catch(() => undefined);
    }
    const trial = running.get(done)!;
    running.delete(done);
    if (!isWanted(jobs[done])) continue;
    (await trial)();
    if (done + 1 === jobs.length || performance.now() - shown < SNAPSHOT_MS) continue;
    shown = performance.now();
    yield snapshot((done + 1) / jobs.length);
  }
  ledger.checkNotEmpty();
  yield snapshot(1);
}
