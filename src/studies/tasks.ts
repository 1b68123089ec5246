import { estimatorTasks, inlinePoolOf, type Pool } from '../estimators/tasks.ts';

/** Everything that a pool's thread can be asked for. */
const tasks = {
  ...estimatorTasks,
  methodTrial: async () => (await import('./trials.ts')).methodTrial,
  kernelTrial: async () => (await import('./trials.ts')).kernelTrial,
};

export type StudyTasks = typeof tasks;
export type StudyPool = Pool<StudyTasks>;

export const inlineStudyPool = inlinePoolOf(tasks);
