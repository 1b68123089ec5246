/** Our own file of readings: `#` lines that state η and the units, then `phase,quadrature`. */
import type { DataSet } from '../measurement/data-set.ts';
import type { Stated } from '../measurement/recording.ts';
import { InputError, quoted } from '../parameters/input-error.ts';

const TITLE = 'Wignerscope readings';
const ROWS_A_PIECE = 2048;

/** The file in pieces, so that its size is no burden. Every number reads back exactly. */
export function* readingsCsv({ phase, quadrature, eta, phasesDealt }: DataSet): Generator<string> {
  yield `# ${TITLE}\n# eta = ${eta}\n# vacuum-variance = 0.5\n# phase-unit = rad\n`;
  if (phasesDealt) yield '# These phases were not measured. They are spread evenly to average over phase.\n';
  yield 'phase,quadrature\n';
  for (let from = 0; from < phase.length; from += ROWS_A_PIECE) {
    const to = Math.min(from + ROWS_A_PIECE, phase.length);
    let piece = '';
    for (let i = from; i < to; i++) piece += `${phase[i]},${quadrature[i]}\n`;
    yield piece;
  }
}

/** What the comment lines state. Without our title nothing is taken: another program's `eta` may mean anything. */
export function statedIn(name: string, comments: string[]): Stated {
  const stated: Stated = {};
  if (!comments.some((line) => line.toLowerCase().startsWith(TITLE.toLowerCase()))) return stated;
  for (const line of comments) {
    const [, key, text] = /^(eta|vacuum-variance|phase-unit)\s*[=:]\s*(.*)/.exec(line.toLowerCase()) ?? [];
    if (!key) continue;
    const given = text.split(/["\t;|]|,(?!\d)/)[0].trim();
    const value = Number(given.replace(',', '.'));
    if (key === 'eta' && value > 0 && value <= 1) stated.eta = value;
    else if (key === 'vacuum-variance' && value > 0 && value < Infinity) stated.vacuumVariance = value;
    else if (key === 'phase-unit' && (given === 'rad' || given === 'deg')) stated.phaseUnit = given;
    else throw new InputError(`${name} states that ${key} is ${quoted(given)}, which it cannot be.`);
  }
  return stated;
}
