import { existsSync } from 'node:fs';
import { readState } from '../index.ts';
import { InputError } from '../parameters/input-error.ts';
import { states } from '../quantum/states/catalogue.ts';
import { formatState, MATRIX, parseState } from '../quantum/states/spec.ts';
import { readPaths } from './input.ts';
import { say } from './terminal.ts';

function parsed(given: string) {
  const name = given.split(':')[0].trim().toLowerCase();
  const isKnown = name === MATRIX || Object.hasOwn(states, name);
  const isPath = !isKnown && (/\.[a-z]\w*$|[/\\]/i.test(given) || existsSync(given));
  return isPath ? { name: MATRIX, values: {}, matrix: { file: given, data: '' } } : parseState(given);
}

/** A spec, with the matrix read in if it is a path or `matrix:file=PATH`. `paths` are the files that were read. */
export async function specFor(given: string): Promise<{ spec: string; paths: string[] }> {
  const state = parsed(given);
  if (!state.matrix?.file || state.matrix.data) return { spec: given, paths: [] };
  const { file } = state.matrix;
  const files = await readPaths([file]);
  if (files.length > 1) throw new InputError(`${file} is a folder, and a state is one file.`);
  const { spec, notes } = await readState(files[0]);
  for (const note of notes) say(`note: ${note}`);
  return {
    spec: formatState({ ...state, matrix: { file, data: parseState(spec).matrix!.data } }),
    paths: [file],
  };
}
