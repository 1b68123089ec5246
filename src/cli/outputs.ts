/** `--out` and `--plot`. Each takes `FILE` or `NAME=FILE`, as often as wanted, and the ending gives the format. */
import { extname } from 'node:path';
import type { Command } from 'commander';
import type { Figure } from '../figures/figure.ts';
import { type Outputs, type Pieces, writerOf } from '../files/results/outputs.ts';
import { alternatives, InputError, quoted } from '../parameters/input-error.ts';
import { checkWritable, placeOf, replaceFile } from './disk.ts';
import { causeOf, print } from './terminal.ts';

export interface OutputOptions {
  out?: string[];
  plot?: string[];
}

/** What a command can write. The first of each is the one meant when none is named. */
export interface Products<Whole> {
  outputs: Outputs<Whole>;
  plots: Record<string, (whole: Whole) => Figure>;
}

interface Destination<Whole> {
  path: string;
  contents: (whole: Whole) => Pieces | Promise<Pieces>;
}

export const collected = (value: string, before: string[] = []) => [...before, value];

export function addOutputOptions(command: Command, { outputs, plots }: Products<never>): void {
  const parts = Object.entries(outputs).map(
    ([part, formats]) => `${part} (.${Object.keys(formats).join(', .')})`,
  );
  command
    .option(
      '--out <[PART=]FILE>',
      `Write to this file in place of standard output; may be repeated. PART is ${alternatives(parts)}.`,
      collected,
    )
    .option(
      '--plot <[NAME=]FILE>',
      `Draw a figure as .svg or .png; may be repeated. NAME is ${alternatives(Object.keys(plots))}.`,
      collected,
    );
}

function partsOf(given: string) {
  const [, name, path] = /^(?:([a-z][a-z\d-]*)=)?(.*)$/s.exec(given)!;
  return { name: name as string | undefined, path, format: extname(path).slice(1).toLowerCase() };
}

function fileFor<Whole>(given: string, { outputs }: Products<Whole>): Destination<Whole> {
  const { name, path, format } = partsOf(given);
  return { path, contents: writerOf(outputs, format, name) };
}

function plotFor<Whole>(given: string, { plots }: Products<Whole>): Destination<Whole> {
  const { name = Object.keys(plots)[0], path, format } = partsOf(given);
  if (!Object.hasOwn(plots, name))
    throw new InputError(`There is no plot ${quoted(name)}; use ${alternatives(Object.keys(plots))}.`);
  if (format !== 'svg' && format !== 'png') throw new InputError("The file's name must end in .svg or .png.");
  return {
    path,
    async contents(whole) {
      const drawing = (await import('../figures/export/svg.ts')).drawFigure(plots[name](whole), name);
      return [format === 'svg' ? drawing.svg : (await import('./png.ts')).pngOf(drawing)];
    },
  };
}

/** Errors name the file. */
async function about<Value>(path: string, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    const fromSystem = (error as NodeJS.ErrnoException).syscall !== undefined;
    if (!fromSystem && !(error instanceof InputError)) throw error;
    const cause = fromSystem
      ? `${causeOf(error)}.`
      : causeOf(error).replace(/^./, (first) => first.toLowerCase());
    throw new InputError(`${path} cannot be written: ${cause}`);
  }
}

/**
 * Checks the destinations before any work is done, and gives the function that writes them. `inputs` are the
 * paths that the command reads.
 */
export async function prepareOutputs<Whole>(
  { out = [], plot = [] }: OutputOptions,
  products: Products<Whole>,
  inputs: string[] = [],
): Promise<(whole: Whole) => Promise<void>> {
  const destinations: Destination<Whole>[] = [];
  for (const given of out) destinations.push(await about(given, () => fileFor(given, products)));
  for (const given of plot) destinations.push(await about(given, () => plotFor(given, products)));
  const taken = new Map<string, string>();
  for (const path of inputs) taken.set(await placeOf(path), 'It is one of the files to be read.');
  for (const { path } of destinations) {
    const place = await placeOf(path);
    await about(path, () => {
      if (taken.has(place)) throw new InputError(taken.get(place)!);
      return checkWritable(path);
    });
    taken.set(place, 'It is named twice.');
  }

  return async (whole) => {
    const [[usual]] = Object.values(products.outputs).map((formats) => Object.values(formats));
    if (out.length === 0) await print(usual(whole));
    // One that fails must not cost the others, which may have taken minutes to compute.
    const faults: unknown[] = [];
    for (const { path, contents } of destinations) {
      await about(path, async () => replaceFile(path, await contents(whole))).catch((fault) =>
        faults.push(fault),
      );
    }
    if (faults.length > 0) throw faults[0];
  };
}
