import type { DataSet } from '../../measurement/data-set.ts';
import { alternatives, InputError, quoted } from '../../parameters/input-error.ts';
import { readingsCsv } from '../readings-csv.ts';
import { resultJson } from '../result-json.ts';
import { matrixCsv, readingsNpz, type Tables, tablesNpz, wignerCsv } from './tables.ts';

/** A file's contents, in pieces. */
export type Pieces = Iterable<string | Uint8Array<ArrayBuffer>>;

/** For each part of something that can be saved, its writer for each format. */
export type Outputs<Whole> = Record<string, Record<string, (whole: Whole) => Pieces>>;

function withMatrix({ rho, rhoErrors }: Tables) {
  if (!rho)
    throw new InputError('The kernel method gives no density matrix. Choose another, such as maxlik.');
  return { rho, rhoErrors };
}

export const resultOutputs = {
  result: { json: (result) => resultJson(result), npz: (result) => [tablesNpz(result)] },
  wigner: {
    csv: wignerCsv,
    npz: ({ axis, wigner, uncertainty }) => [tablesNpz({ axis, wigner, uncertainty })],
  },
  rho: { csv: (result) => matrixCsv(withMatrix(result)), npz: (result) => [tablesNpz(withMatrix(result))] },
} satisfies Outputs<Tables>;

export const readingsOutputs = {
  readings: { csv: readingsCsv, npz: (data) => [readingsNpz(data)] },
} satisfies Outputs<DataSet>;

/** Without a `part`, the first that comes in that format. */
export function writerOf<Whole>(outputs: Outputs<Whole>, format: string, part?: string) {
  if (part !== undefined && !Object.hasOwn(outputs, part))
    throw new InputError(
      `There is no part ${quoted(part)} to save; use ${alternatives(Object.keys(outputs))}.`,
    );
  const candidates = part === undefined ? Object.values(outputs) : [outputs[part]];
  const writers = candidates.find((formats) => Object.hasOwn(formats, format));
  if (writers) return writers[format];
  const endings = [...new Set(candidates.flatMap(Object.keys))].map((ending) => `.${ending}`);
  throw new InputError(`The file's name must end in ${alternatives(endings)}.`);
}
