/**
 * The bounded pieces of work that a pool can run in any thread, each loaded when first needed. A task is a pure
 * function of plain data, so its result never depends on the thread that ran it.
 */
const tasks = {
  advanceChain: async () => (await import('./bayes/chain.ts')).advanceChain,
  resample: async () => (await import('./maxlik/resample.ts')).resample,
} satisfies Record<string, () => Promise<(input: never) => unknown>>;

export type TaskName = keyof typeof tasks;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;

export interface Pool {
  /** How many tasks can run at once. */
  size: number;
  run<Name extends TaskName>(
    name: Name,
    input: Parameters<Task<Name>>[0],
  ): Promise<Awaited<ReturnType<Task<Name>>>>;
}

/** Runs tasks in the caller's thread. */
export const inlinePool: Pool = {
  size: 1,
  run: async (name, input) => ((await tasks[name]()) as (input: unknown) => never)(input),
};
