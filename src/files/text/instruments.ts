/** Instruments whose files cannot be told from their shape alone. The others need no help. */
import { InputError } from '../../parameters/input-error.ts';
import { arrayName, type NamedBytes, type Progress, rawColumn, type Table, transposed } from '../table.ts';
import { readRows } from './rows.ts';

/** A sequence of many segments lists them all before its numbers. */
const LONGEST_PREAMBLE = 1 << 22;

interface Instrument {
  /** Matches all that stands before the numbers. It finds the separator, and the lines of names and units. */
  preamble: RegExp;
  /** A name for each column. Those with none are left out. */
  header: (names: string[], units: string[]) => string[];
  /** Finds how many traces follow each other in one column. */
  segments?: RegExp;
  /** What interrupts the numbers. */
  interruption?: RegExp;
}

const withUnit = (name: string, unit?: string) => (unit ? `${name} (${unit})` : name);

const INSTRUMENTS: Record<string, Instrument> = {
  'Keysight Infiniium': {
    preamble: /^Revision:[^]*?[\r\n]Data:.*\s+(?=(?<names>[-+.\dE]+(?<separator>[,\t]).+))/i,
    header: (cells) => cells.map((_, k) => (k ? `Channel ${k} (V)` : 'Time (s)')),
  },
  'Keysight InfiniiVision': {
    preamble: /^(?<names>x-axis(?<separator>[,;\t]).*)\s+(?<units>[a-z].*)\s+([-+.\dE]+[,;\t]+[\r\n]+)*/i,
    header: (names, units) =>
      names.map((name, k) => (k ? withUnit(name.replace(/^\d+$/, 'Channel $&'), units[k]) : 'Time (s)')),
  },
  LabVIEW: {
    preamble: /^LabVIEW Measurement[^]*?[\r\n](?<names>X_Value(?<separator>[,\t]).*)[\r\n]+/,
    header: (names) =>
      names.map((name) => (name === 'X_Value' ? 'Time (s)' : name === 'Comment' ? '' : name)),
    interruption: /^Channels[,\t].*(\r?\n(?!Channels).*){1,40}?\r?\nX_Value.*/gm,
  },
  LeCroy: {
    preamble: /^LECROY[^]*?[\r\n](?<names>Time(?<separator>[,;\t ]) *Ampl.*)[\r\n]+/,
    header: ([, ...channels]) => ['Time (s)', ...channels],
    segments: /^Segments\W+(\d+)/m,
  },
  Rigol: {
    preamble: /^(?<names>X(?<separator>[,;\t])(CH\d|MATH).*)\s+(?<units>(Sequence|Second)\b.*)[\r\n]+/,
    header: ([, ...names], [clock, ...units]) => [
      clock === 'Second' ? 'Time (s)' : clock,
      ...names.flatMap((name, k) => (/^(Start|Increment)$/.test(name) ? [] : withUnit(name, units[k]))),
    ],
  },
  'Rohde & Schwarz': {
    preamble: /^(?<names>in s(?<separator>[,;\t]).*)[\r\n]+/,
    header: (names) => names.map((name, k) => (k ? name.replace(/ in (\S+)$/, ' ($1)') : 'Time (s)')),
  },
  // The settings stand beside the first rows, in three columns before each channel's two.
  Tektronix: {
    preamble: /^(?=(?<names>"?Record Length"?(?<separator>[,;\t])([^,;\t\r\n]*[,;\t]){2} *[-+\d].*))/,
    header: (cells) =>
      cells.map((_, k) => (k === 3 ? 'Time (s)' : k % 6 === 4 ? `Channel ${(k + 2) / 6} (V)` : '')),
    segments: /^"?FastFrame Count\W+(\d+)/m,
  },
};

function namedColumns(table: Table, names: string[]): Table {
  const { rows, cells } = table;
  // LabVIEW heads a column of times even where it writes none.
  const kept = names.flatMap((name, k) => (name && (k || !rawColumn(table, 0).every(Number.isNaN)) ? k : []));
  for (const [to, from] of kept.entries()) cells.copyWithin(to * rows, from * rows, (from + 1) * rows);
  return {
    ...table,
    columns: kept.length,
    cells: cells.subarray(0, kept.length * rows),
    header: kept.map((k) => names[k]),
    locate: (row, column) => table.locate(row, kept[column]),
  };
}

/** A table for each channel, with a row for each segment. */
function splitSegments(table: Table, segments: number): Table[] {
  const { name, header = [] } = table;
  const samples = table.rows / segments;
  const times = rawColumn(table, 0);
  const restart = times.findIndex((time, k) => time < times[k - 1]);
  if (!Number.isInteger(samples) || (restart > 0 && restart !== samples))
    throw new InputError(
      `${name} is cut off or damaged: its ${table.rows} rows are not ${segments} equal segments.`,
    );
  return header.slice(1).map((array, k) =>
    transposed({
      ...table,
      ...(header.length > 2 && { name: arrayName(name, array), array }),
      rows: samples,
      columns: segments,
      cells: rawColumn(table, k + 1),
      notes: k ? [] : [`Read ${name} as ${segments} segments of ${samples} samples.`],
      locate: (sample, segment) => table.locate(segment * samples + sample, k + 1),
    }),
  );
}

/** Undefined for any other file. */
export async function readInstrumentFile({ name, bytes }: NamedBytes, progress?: Progress) {
  const skipped = bytes[0] === 0xef ? 3 : 0; // A byte-order mark.
  // One character a byte, so that positions carry over.
  const start = (length: number) =>
    new TextDecoder('latin1').decode(bytes.subarray(skipped, skipped + length));
  const first = start(1 << 14);
  const text = first.startsWith('LECROY') ? start(LONGEST_PREAMBLE) : first;
  const instrument = Object.values(INSTRUMENTS).find(({ preamble }) => preamble.test(text));
  if (!instrument) return undefined;

  const match = instrument.preamble.exec(text)!;
  const { separator, names, units = '' } = match.groups!;
  const cellsOf = (line: string) =>
    line
      .replace(/[,;\s]+$/, '')
      .split(separator)
      .map((cell) => cell.trim());
  const header = instrument.header(cellsOf(names), cellsOf(units));
  const dataStart = skipped + match[0].length;
  if (instrument.interruption) {
    const rest = new TextDecoder().decode(bytes.subarray(dataStart));
    const blanked = rest.replace(instrument.interruption, (lines) => lines.replace(/.+/g, ''));
    bytes = new Uint8Array(await new Blob([bytes.slice(0, dataStart), blanked]).arrayBuffer());
  }
  const needed = header.findLastIndex(Boolean) + 1;
  const body = { separator: separator.charCodeAt(0), dataStart, columns: header.length, needed };
  const table = namedColumns(await readRows({ name, bytes }, body, progress), header);
  if (table.cells.length === 0) throw new InputError(`${name} ends after its preamble, with no numbers.`);
  const segments = Number(instrument.segments?.exec(text)?.[1] ?? 1);
  return segments > 1 ? splitSegments(table, segments) : [table];
}
