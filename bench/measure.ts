import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median time in milliseconds, after as many runs again to warm up. Each run is given its number. */
export async function medianMs(work: (run: number) => unknown, repeats = 21): Promise<number> {
  const times = [];
  for (let run = 0; run < 2 * repeats; run++) {
    const started = performance.now();
    await work(run);
    times.push(performance.now() - started);
  }
  return median(times.slice(repeats));
}

/** The median of each figure over a few rounds, so that a slow spell of the machine falls on both sides. */
export async function byTurns(round: () => Promise<Record<string, number>>, count = 9) {
  const rounds: Record<string, number>[] = [];
  while (rounds.length < count) rounds.push(await round());
  return Object.fromEntries(
    Object.keys(rounds[0]).map((key) => [key, median(rounds.map((one) => one[key]))]),
  );
}

/** What a script in bench/peers prints, or nothing when PEERS names no Python environment. */
export function peer(script: string, args: string[], input?: object) {
  if (!process.env.PEERS) return undefined;
  const output = execFileSync(
    join(process.env.PEERS, 'bin/python'),
    ['-BW', 'ignore', `bench/peers/${script}`, ...args],
    {
      input: JSON.stringify(input),
      encoding: 'utf8',
    },
  );
  return JSON.parse(output);
}

export const inScratchFolder = (job: (folder: string) => Promise<void>) => async () => {
  const folder = mkdtempSync(join(tmpdir(), 'wignerscope-'));
  await job(folder).finally(() => rmSync(folder, { recursive: true }));
};

export const digits = (value: number, count = 3) =>
  value.toLocaleString('en', { maximumSignificantDigits: count });

export const row = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

/** Starts a Markdown table. */
export function table(...headings: string[]) {
  console.log();
  row(...headings);
  row(...headings.map(() => '---'));
}

/** Prints a row of the table. The ratio is how many times better Wignerscope is. */
export function report(
  job: string,
  ours: number,
  unit: string,
  against?: { name: string; value?: number; target: number },
) {
  const cells = [job, `${digits(ours)} ${unit}`, '', '', ''];
  if (against?.value !== undefined) {
    const ratio = unit.endsWith('/s') ? ours / against.value : against.value / ours;
    const verdict = `${against.target}×${ratio < against.target ? ', missed' : ''}`;
    cells.splice(2, 3, `${against.name}, ${digits(against.value)} ${unit}`, `${digits(ratio)}×`, verdict);
  }
  row(...cells);
}
