/** The library's functions for files that go out, and that come back in. */
import { readResult as parseResult } from './engine/result-file.ts';
import type { Result } from './engine/result.ts';
import { frameOf } from './engine/saved-frame.ts';
import { type PlotName, resultPlots } from './figures/export/result-plots.ts';
import { drawFigure } from './figures/export/svg.ts';
import { resultOutputs, writerOf } from './files/results/outputs.ts';
import { alternatives, InputError, quoted } from './parameters/input-error.ts';

export { readState } from './files/results/state-file.ts';

/** A figure of a result, as SVG. */
export function plot(result: Result, name: PlotName = 'wigner'): string {
  if (!Object.hasOwn(resultPlots, name))
    throw new InputError(`There is no plot ${quoted(name)}; use ${alternatives(Object.keys(resultPlots))}.`);
  return drawFigure(resultPlots[name](frameOf(result)), name).svg;
}

/** The bytes of a file that holds a result, or one part of it. A CSV holds W unless `part` is `rho`. */
export async function writeResult(
  result: Result,
  format: 'json' | 'csv' | 'npz' = 'json',
  part?: keyof typeof resultOutputs,
): Promise<Uint8Array> {
  const pieces = writerOf<Result>(resultOutputs, format, part)(result);
  return new Uint8Array(await new Blob([...pieces]).arrayBuffer());
}

/** A result from the text of its JSON file. */
export const readResult = (json: string): Result => parseResult('The file', json);
