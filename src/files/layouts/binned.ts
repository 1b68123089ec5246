/** Histograms that were binned elsewhere: in a long table, a matrix, or a file for each phase. */
import type { ReadingSettings } from '../../measurement/calibration/parameters.ts';
import { countsFrom, edgesAround, spreadOverBins } from '../../measurement/histograms.ts';
import type { Fault } from '../../measurement/recording.ts';
import { InputError } from '../../parameters/input-error.ts';
import type { Cast } from './casts.ts';
import { wordsOf } from '../column-names.ts';
import {
  chosenColumn,
  columnName,
  columnsNamed,
  filledColumns,
  namedPhaseColumn,
  numberColumns,
  partOf,
  phasesOfColumn,
} from './columns.ts';
import { isList, type Sheet } from '../contents.ts';
import { binDirection, countColumn } from './counts.ts';
import { baseName, groupedBy } from '../file-names.ts';
import { checkReadingCount } from '../limits.ts';
import { firstRow, headerPhases, type Lists } from './lists.ts';
import { isEvenlySpaced, isMonotonic } from './shapes.ts';
import { listed, numbersIn, rawColumn, transposed } from '../table.ts';

interface Histogram {
  name: string;
  edges: Float64Array;
  values: Float64Array;
}

interface Histograms extends Pick<Lists, 'phases'> {
  histograms: Histogram[];
}

/** Positions are centres, unless there is one more than there are counts, or their name says that they are edges. */
function edgesOf(positions: Float64Array, count: number, name = ''): Float64Array {
  if (positions.length === count + 1) return positions;
  const words = wordsOf(name);
  const step = (k: number) => positions[k] - positions[k - 1];
  if (words.includes('right')) return Float64Array.of(positions[0] - step(1), ...positions);
  if (words.some((word) => /^(left|edges?)$/.test(word)))
    return Float64Array.of(...positions, positions[count - 1] + step(count - 1));
  return edgesAround(positions);
}

/** Bins at rising positions. Where the gaps are whole numbers of bins, the empty ones were left out and are put back. */
function withEmptyBins(
  name: string,
  bins: { position: number; value: number }[],
  positionName?: string,
): Histogram {
  const gaps = bins.slice(1).map(({ position }, k) => position - bins[k].position);
  const step = gaps.reduce((a, b) => Math.min(a, b), Infinity);
  if (!(step > 0 && step < Infinity))
    throw new InputError(`${name} needs two or more bins, each at its own position.`, 'layout');
  const regular = gaps.every(
    (gap) => gap < 1000 * step && Math.abs(gap / step - Math.round(gap / step)) < 0.1,
  );
  const filled = bins.flatMap((bin, k) => {
    const parts = regular && k < gaps.length ? Math.round(gaps[k] / step) : 1;
    return Array.from({ length: parts }, (_, j) =>
      j ? { position: bin.position + (j * gaps[k]) / parts, value: 0 } : bin,
    );
  });
  const values = Float64Array.from(filled, ({ value }) => value);
  return {
    name,
    values,
    edges: edgesOf(
      Float64Array.from(filled, ({ position }) => position),
      values.length,
      positionName,
    ),
  };
}

/** A phase, a position and a count on each row. */
function fromRows(
  name: string,
  phases: Float64Array | undefined,
  positions: Float64Array,
  counts: Float64Array,
  positionName?: string,
) {
  const rows = Array.from(counts, (value, i) => ({ phase: phases?.[i] ?? 0, position: positions[i], value }));
  const groups = groupedBy(rows, ({ phase }) => phase);
  return {
    histograms: groups.map((bins, k) =>
      withEmptyBins(
        phases ? `histogram ${k + 1} of ${name}` : name,
        bins.sort((a, b) => a.position - b.position),
        positionName,
      ),
    ),
    values: Float64Array.from(groups, ([{ phase }]) => phase),
  };
}

function fromLongTable(sheet: Sheet, counts: number, settings: ReadingSettings): Histograms {
  const rest = numberColumns(sheet).filter(
    (column) => column !== counts && !columnsNamed(sheet, 'count').includes(column),
  );
  const phase =
    namedPhaseColumn(sheet, settings) ?? (!sheet.header && rest.length === 2 ? rest[0] : undefined);
  const chosen = chosenColumn(sheet, settings, 'quadratureColumn');
  const [first, second, third] = chosen === undefined ? rest.filter((column) => column !== phase) : [chosen];
  const [left, right] = [first, second ?? first].map((column) => numbersIn(sheet, column));
  const areEdges = second === undefined || (third === undefined && left[1] === right[0]);
  if (first === undefined || !areEdges)
    throw new InputError(
      `It is not clear which column of ${sheet.name} holds the bins’ positions. Set quadrature-column.`,
      'quadratureColumn',
    );
  const positions = left.map((value, i) => (value + right[i]) / 2);
  const phases = phase === undefined ? undefined : numbersIn(sheet, phase);
  const { histograms, values } = fromRows(
    sheet.name,
    phases,
    positions,
    numbersIn(sheet, counts),
    second === undefined ? sheet.header?.[first] : '',
  );
  return {
    histograms,
    phases: phase === undefined ? undefined : { ...phasesOfColumn(sheet, phase, values), source: sheet.name },
  };
}

/** A histogram in each column or row. The bins' positions and the phases may head them, or stand in lists of their own. */
function fromMatrix(sheet: Sheet, { bins, phases, settings }: Cast): Histograms {
  const fitsBins = (length: number) => bins && (bins.rows === length || bins.rows === length + 1);
  const across =
    bins && fitsBins(sheet.rows) !== fitsBins(sheet.columns)
      ? fitsBins(sheet.columns)
      : binDirection(sheet) === 'across';
  const table = across ? transposed(sheet) : sheet;
  const headed = across ? headerPhases(sheet, filledColumns(sheet).slice(1))?.values : undefined;
  const positions = headed ? Float64Array.from(headed) : bins && numbersIn(bins, 0);
  const all = numberColumns(table);
  const columns = positions ? all : all.slice(1);
  const top = firstRow(table, columns);
  const labelled = positions
    ? across && (!!headed || namedPhaseColumn(sheet, settings) === 0)
    : !isMonotonic(rawColumn(table, all[0])) ||
      (!phases && !settings.phases && !table.header && isEvenlySpaced(top));
  const from = Number(labelled);
  const axis = positions ?? rawColumn(table, all[0]).subarray(from);
  const count = table.rows - from;
  if (columns.length === 0 || !isMonotonic(axis) || (axis.length !== count && axis.length !== count + 1)) {
    throw new InputError(
      `${sheet.name} seems to hold histograms of ${count} bins, but not the bins’ positions. Put them in its first column or in a list beside it; or if it holds readings, set layout to columns or rows.`,
      'layout',
    );
  }
  const edges = edgesOf(axis, count, positions ? bins?.label : table.header?.[all[0]]);
  const word = across ? 'row' : 'column';
  const named = labelled ? phasesOfColumn(sheet, across ? 0 : -1, top) : headerPhases(table, columns);
  return {
    histograms: columns.map((column) => ({
      name: columns.length > 1 ? `${word} ${columnName(table, column)} of ${sheet.name}` : sheet.name,
      edges,
      values: numbersIn(partOf(table, column, from), 0),
    })),
    phases: named && { ...named, source: sheet.name },
  };
}

function histogramsOf(sheet: Sheet, cast: Cast): Histograms {
  const { bins, phases, settings } = cast;
  if (isList(sheet) && bins && phases?.rows === sheet.rows && !isMonotonic(bins.cells)) {
    const { histograms, values } = fromRows(
      sheet.name,
      numbersIn(phases, 0),
      numbersIn(bins, 0),
      numbersIn(sheet, 0),
      bins.label,
    );
    return { histograms, phases: { ...phasesOfColumn(phases, 0, values), source: phases.name } };
  }
  const filled = filledColumns(sheet);
  const isLong = filled.length === 3 && !bins && !isMonotonic(rawColumn(sheet, filled[0]).subarray(1));
  const named = columnsNamed(sheet, 'count').length > 2 ? undefined : countColumn(sheet);
  const counts = named ?? (isLong ? filled[2] : undefined);
  return counts === undefined ? fromMatrix(sheet, cast) : fromLongTable(sheet, counts, settings);
}

function countsOf(
  { name, edges, values }: Histogram,
  { counts }: ReadingSettings,
  areDensities: boolean,
): Float64Array {
  if (values.some((value) => value < 0))
    throw new InputError(`${name} has a negative count, so it is no histogram.`, 'layout');
  if (!areDensities && counts === 'stated') return values;
  if (counts === 'stated') {
    throw new InputError(
      `${name} holds densities, not counts, and the errors depend on how many readings are behind them. Set counts to the number in each histogram.`,
      'counts',
    );
  }
  const sum = values.reduce((a, b) => a + b);
  const areShares = !areDensities || Math.abs(sum - 1) < 0.01;
  return sum > 0
    ? countsFrom(
        values.map((value, k) => value * (areShares ? 1 : Math.abs(edges[k + 1] - edges[k]))),
        counts,
      )
    : values;
}

/** Readings that stand for the histograms, a list for each. */
export function binnedLists(cast: Cast): Lists & { binWidth: number; faults: Fault[] } {
  const name = listed(cast.readings);
  const parts = cast.readings.map((sheet) => histogramsOf(sheet, cast));
  const histograms = parts.flatMap((part, k) =>
    part.histograms.map((histogram) => ({ ...histogram, label: cast.readings[k].label })),
  );
  const areDensities = histograms.some(({ values }) => !values.every(Number.isInteger));
  const counts = histograms.map((histogram) => countsOf(histogram, cast.settings, areDensities));
  const total = counts.reduce((sum, list) => list.reduce((a, b) => a + b, sum), 0);
  checkReadingCount(name, total);
  if (total === 0) throw new InputError(`Every count in ${name} is zero.`);

  // Bins chosen to span the readings hold one or two at each end.
  const atEnds = counts.reduce(
    (sum, list) => sum + Math.max(list[0] - 3, 0) + Math.max(list.at(-1)! - 3, 0),
    0,
  );
  const cutOff = `The outermost bins of ${name} are far from empty, so readings beyond them were lost or clipped, and the state’s outer parts are distorted.`;
  const widthAtPeak = ({ edges, values }: Histogram) => {
    const peak = values.reduce((best, value, k) => (value > values[best] ? k : best), 0);
    return Math.abs(edges[peak + 1] - edges[peak]);
  };
  const [{ phases }] = parts;
  const grave = atEnds > total / 50;
  const narrows = { cause: 'the histograms’ missing tails', share: grave ? 1 : 0.3 };
  return {
    lists: histograms.map(({ name, label, edges }, k) => ({
      name: baseName(name),
      label,
      quadrature: spreadOverBins(edges, counts[k]),
    })),
    phases: phases && { ...phases, values: parts.flatMap((part) => Array.from(part.phases?.values ?? [])) },
    binWidth: Math.max(...histograms.map(widthAtPeak)),
    notes: [
      `Read ${name} as ${histograms.length > 1 ? `${histograms.length} histograms` : 'a histogram'}, and spread the readings within their bins.`,
    ],
    faults: atEnds > Math.max(total / 500, 10) ? [{ text: cutOff, grave, narrows }] : [],
  };
}
