import { readResult } from '../../engine/result-file.ts';
import type { Result } from '../../engine/result.ts';
import { frameOf } from '../../engine/saved-frame.ts';
import { checkFileSizes } from '../../files/limits.ts';
import { isResultText } from '../../files/result-json.ts';
import { readState, recognisedState, type StateFromFile } from '../../files/results/state-file.ts';
import { InputError } from '../../parameters/input-error.ts';
import { isHidden } from '../classroom/parameters.ts';
import { newKey } from '../files/chosen-files.ts';
import { change, notify, useExplorer } from '../state/store.ts';
import { savedResults } from './saved-results.ts';

/** More than the largest density matrix takes as text. A larger file is left for the worker to read. */
const MATRIX_BYTES = 4e6;
/** More than a result on the largest grid takes. */
const RESULT_BYTES = 150e6;

const bytesOf = async (file: File) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });

function adopt({ spec, notes }: StateFromFile, setting: 'state' | 'target') {
  change({
    ...(setting === 'state' && { source: undefined }),
    settings: { [setting]: spec },
    view: { zoom: '' },
  });
  notify(notes.join(' '));
}

/** Takes the state or the target from a file, or says why not. */
export async function openState(file: File, setting: 'state' | 'target'): Promise<void> {
  try {
    checkFileSizes([file]);
    adopt(await readState(await bytesOf(file)), setting);
  } catch (error) {
    const cause = error instanceof InputError ? error.message : `${file.name} could not be read.`;
    notify(cause);
  }
}

function show(file: File, result: Result) {
  frameOf(result); // Its states must be sound before anything on screen is given up.
  savedResults.set(file, result);
  change({
    source: { key: newKey(), files: [file], saved: true },
    settings: { target: result.settings.target ?? '' },
    view: { view: 'explore', zoom: '' },
  });
}

/** Where the truth is unknown, a state can only be the target. A saved simulation has its truth, and makes way. */
function roleOfState(): 'state' | 'target' {
  const { source, view } = useExplorer.getState();
  if (!source) return isHidden(view) ? 'target' : 'state';
  return source.saved && savedResults.get(source.files[0])!.settings.state ? 'state' : 'target';
}

/** Opens what Wignerscope saved, or a density matrix. False if the files are neither, and so may be readings. */
export async function openSaved(files: File[]): Promise<boolean> {
  if (files.length !== 1) return false;
  const [file] = files;
  const start = await file.slice(0, 1024).text();
  if (start.replaceAll('\0', '').includes('wignerscope-sequence/')) {
    await (await import('../lessons/drafts.ts')).openSequenceFile(file);
    return true;
  }
  const json = /^\s*\{/.test(start) && file.size <= RESULT_BYTES ? await file.text() : '';
  const result = isResultText(json) ? readResult(file.name, json) : undefined;
  if (result?.settings.method) {
    show(file, result);
    return true;
  }
  // What is left of the results are exact states.
  const state = (result || file.size <= MATRIX_BYTES) && (await recognisedState(await bytesOf(file)));
  if (state) adopt(state, roleOfState());
  return !!state;
}
