import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resultPlots } from '../figures/export/result-plots.ts';
import { InputError, plot, readResult, readState, repeatCommand, writeResult } from '../index.ts';

const SAVED = readFileSync(new URL('../files/results/fixtures/result-1.json', import.meta.url), 'utf8');

/** The path to every value, and of a list to its first and last. */
function pathsIn(value: unknown): string[][] {
  if (typeof value !== 'object' || !value) return [];
  return Object.entries(value)
    .filter((_, k, { length }) => !Array.isArray(value) || k === 0 || k === length - 1)
    .flatMap(([key, inner]) => [[key], ...pathsIn(inner).map((path) => [key, ...path])]);
}

const edit = fc.tuple(
  fc.constantFrom(...pathsIn(JSON.parse(SAVED))),
  fc.oneof(
    fc.constantFrom(undefined, null, 0, -1, 1e308, 1e-320, '', [], [[]], {}),
    fc.jsonValue({ maxDepth: 2 }),
  ),
);

test('a result with values changed opens, draws and saves, or gives a message', async () => {
  const orMessage = async <Value>(work: () => Value) => {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  };
  let opened = 0;
  const survives = async ([path, value]: [string[], unknown], name) => {
    const whole = JSON.parse(SAVED);
    path.slice(0, -1).reduce((inner, key) => inner[key], whole)[path.at(-1)!] = value;
    const json = JSON.stringify(whole);
    await orMessage(() => readState({ name: 'r.json', bytes: new TextEncoder().encode(json) }));
    const result = await orMessage(() => readResult(json));
    if (!result) return;
    opened++;
    repeatCommand(result);
    await writeResult(result, 'npz');
    await orMessage(() => plot(result, name));
  };
  const plots = fc.constantFrom(...Object.keys(resultPlots));
  await fc.assert(fc.asyncProperty(edit, plots, survives), { seed: 1, numRuns: 100 });
  expect(opened).toBeGreaterThan(20);
});
