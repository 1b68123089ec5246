import type { Progress } from '../table.ts';

/** Node unpacks on four threads. */
const AT_ONCE = 4;

/** Works on a few items at a time. The error thrown is that of the first item to have one, as if they were taken in turn. */
export async function sideBySide<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const started: Promise<Result>[] = [];
  let failed = false;
  const worker = async () => {
    while (!failed && started.length < items.length) {
      const job = work(items[started.length]);
      started.push(job);
      await job.catch(() => (failed = true));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  return Promise.all(started);
}

/** Gives each part of a `whole`, by its size, a progress of its own. */
export function sharesOf(whole: number, progress?: Progress): (size: number) => Progress {
  let done = 0;
  return (size) => {
    let reached = 0;
    return (fraction) => {
      done += size * (fraction - reached);
      reached = fraction;
      return progress?.(Math.min(done / whole, 1));
    };
  };
}
