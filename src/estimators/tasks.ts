export type Tasks = Record<string, () => Promise<(input: never) => unknown>>;

/**
 * The bounded pieces of work that a pool can run in any thread, each loaded when first needed. A task is a pure
 * function of plain data, so its result never depends on the thread that ran it.
 */
export const estimatorTasks = {
  advanceChain: async () => (await import('./bayes/chain.ts')).advanceChain,
  resample: async () => (await import('./maxlik/resample.ts')).resample,
} satisfies Tasks;

type Task<Table extends Tasks, Name extends keyof Table> = Awaited<ReturnType<Table[Name]>>;

/** A later layer may have a table with more tasks in it. */
export interface Pool<Table extends Tasks = typeof estimatorTasks> {
  /** How many tasks can run at once. */
  size: number;
  run<Name extends keyof Table & string>(
    name: Name,
    input: Parameters<Task<Table, Name>>[0],
  ): Promise<Awaited<ReturnType<Task<Table, Name>>>>;
}

/** Runs a table's tasks in the caller's thread. */
export const inlinePoolOf = <Table extends Tasks>(tasks: Table): Pool<Table> => ({
  size: 1,
  run: async (name, input) => ((await tasks[name]()) as (input: unknown) => never)(input),
});

export const inlinePool = inlinePoolOf(estimatorTasks);
