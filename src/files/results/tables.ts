/** W, ρ and the readings as CSV and as NumPy's .npz. */
import { zipSync } from 'fflate';
import { dump } from 'npyjs';
import type { DataSet } from '../../measurement/data-set.ts';

interface Rows {
  re: Float64Array[];
  im: Float64Array[];
}

/** The parts of a result that are tables. */
export interface Tables {
  axis: Float64Array;
  wigner: Float64Array[];
  uncertainty?: Float64Array[];
  rho?: Rows;
  rhoErrors?: Rows;
}

/** A line for each element of some square matrices, after the two labels that `place` gives it. */
function* elementsCsv(
  header: string,
  columns: Record<string, Float64Array[] | undefined>,
  place: (row: number, column: number) => string,
): Generator<string> {
  const present = Object.entries(columns).flatMap(([name, rows]) => (rows ? [{ name, rows }] : []));
  yield `${header},${present.map(({ name }) => name).join()}\n`;
  for (const [j, row] of present[0].rows.entries()) {
    const cells: (string | number)[] = [];
    for (let k = 0; k < row.length; k++) {
      cells.push(place(j, k));
      for (const { rows } of present) cells.push(',', rows[j][k]);
      cells.push('\n');
    }
    yield cells.join('');
  }
}

export function wignerCsv({ axis, wigner, uncertainty }: Tables) {
  const labels = Array.from(axis, String);
  return elementsCsv(
    'q,p',
    { W: wigner, sd: uncertainty },
    (row, column) => `${labels[column]},${labels[row]}`,
  );
}

export const matrixCsv = ({ rho, rhoErrors }: Partial<Tables>) =>
  elementsCsv('j,k', { ...rho, re_sd: rhoErrors?.re, im_sd: rhoErrors?.im }, (j, k) => `${j},${k}`);

export function flattened(rows: Float64Array[]): Float64Array {
  const values = new Float64Array(rows.length * rows[0].length);
  rows.forEach((row, j) => values.set(row, j * row.length));
  return values;
}

const list = (values: Float64Array) => dump(values, [values.length]);
const scalar = (value: number) => dump(Float64Array.of(value), []);
const square = (rows: Float64Array[]) => dump(flattened(rows), [rows.length, rows.length]);

function complexSquare(rows: Rows) {
  const parts = [flattened(rows.re), flattened(rows.im)];
  const pairs = new Float64Array(2 * parts[0].length).map((_, i) => parts[i % 2][i >> 1]);
  return dump(pairs, [rows.re.length, rows.re.length], { dtype: 'c16' });
}

/** Not compressed, since doubles hardly shrink, and undated, so that equal arrays give equal files. */
function npz(arrays: Record<string, ArrayBuffer | undefined>): Uint8Array<ArrayBuffer> {
  const members = Object.entries(arrays).flatMap(([name, npy]) =>
    npy ? [[`${name}.npy`, new Uint8Array(npy)] as const] : [],
  );
  return zipSync(Object.fromEntries(members), { level: 0, mtime: new Date(1980, 0, 2) });
}

export const tablesNpz = ({ axis, wigner, uncertainty, rho, rhoErrors }: Partial<Tables>) =>
  npz({
    axis: axis && list(axis),
    wigner: wigner && square(wigner),
    wigner_sd: uncertainty && square(uncertainty),
    rho: rho && complexSquare(rho),
    rho_re_sd: rhoErrors && square(rhoErrors.re),
    rho_im_sd: rhoErrors && square(rhoErrors.im),
  });

/** `wignerscope` marks the file as ours, so that its η and units can be trusted when it is read. */
export const readingsNpz = ({ phase, quadrature, eta, phasesDealt }: DataSet) =>
  npz({
    phase: list(phase),
    quadrature: list(quadrature),
    eta: scalar(eta),
    vacuum_variance: scalar(0.5),
    phase_averaged: phasesDealt ? scalar(1) : undefined,
    wignerscope: scalar(1),
  });
