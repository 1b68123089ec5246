/** Which of the selected tables are the readings, and which their phases, reference or bins. */
import type { ReadingSettings } from '../../measurement/calibration/parameters.ts';
import { InputError, quoted } from '../../parameters/input-error.ts';
import { optionName } from '../../parameters/parameter.ts';
import { roleOf, soundsLikeVacuum, wordsOf } from '../column-names.ts';
import { type ColumnSetting, columnsNamed, findColumn } from './columns.ts';
import { isList, type Sheet } from '../contents.ts';
import { holdsCounts } from './counts.ts';
import { baseName, familiesOf, groupedBy, type Labelled, matching, NUMBER } from '../file-names.ts';
import { leftOut, without } from './selection.ts';
import { inSeries, mentionsPhase } from './series.ts';
import { isMonotonic, shapeOf } from './shapes.ts';
import { listed } from '../table.ts';

/** Tables of readings, and the lists beside them that say what those are. */
export interface Cast {
  /** One series, in order. */
  readings: Sheet[];
  phases?: Sheet;
  reference?: Sheet;
  /** The positions of a histogram's bins. */
  bins?: Sheet;
  /** The settings, less the column choices that have turned out to name whole arrays or files. */
  settings: ReadingSettings;
  notes: string[];
}

const roleOfSheet = ({ label }: Labelled) => roleOf(baseName(label));

/** The one table that is named for phases and is not part of a series, or of two lists the one that is spread like them. */
function findPhases(sheets: Sheet[], settings: ReadingSettings): Sheet | undefined {
  if (sheets.length < 2) return undefined;
  const alone = familiesOf(sheets).flatMap((family) => (family.length === 1 ? family : []));
  const named = alone.filter((sheet) => roleOfSheet(sheet) === 'phase');
  const found = named.length
    ? named
    : alone.filter(
        (sheet) => isList(sheet) && mentionsPhase(sheet.label) && shapeOf(sheet.cells) !== 'tails',
      );
  if (found.length) return found.length === 1 ? found[0] : undefined;
  const [first, second, third] = sheets;
  if (third || settings.phases || !sheets.every(isList) || first.rows !== second.rows || !first.array)
    return undefined;
  return sheets.find(
    (sheet, k) => shapeOf(sheet.cells) === 'edges' && shapeOf(sheets[1 - k].cells) === 'tails',
  );
}

/** How surely a name, or a header, marks the readings among a file's arrays. */
function standing(sheet: Sheet): number {
  const role = roleOfSheet(sheet);
  if (
    role === 'clock' ||
    role === 'reference' ||
    soundsLikeVacuum(sheet.label) ||
    wordsOf(baseName(sheet.label)).includes('mode')
  )
    return -1;
  if (role === 'count' || columnsNamed(sheet, 'phase').length === 1) return 3;
  return role === 'quadrature' ? 2 : Number(role === 'value');
}

/** Of the arrays in a file, those whose name alone marks them as readings. Separate files are never passed over. */
function likeliest(sheets: Sheet[]): Sheet[] {
  if (!sheets.every(({ array }) => array)) return sheets;
  const [best, next] = familiesOf(sheets).sort((a, b) => standing(b[0]) - standing(a[0]));
  return next && standing(best[0]) > standing(next[0]) ? best : sheets;
}

function castOf(given: Sheet[], asked: ReadingSettings): Cast {
  const settings = { ...asked };
  const isScalar = (sheet: Sheet) =>
    sheet.array && sheet.cells.length === 1 && roleOfSheet(sheet) !== 'phase';
  const scalars = given.every(isScalar) ? [] : given.filter(isScalar);
  let rest = without(given, scalars);
  const take = (key: ColumnSetting) => {
    const isColumn = rest.some((sheet) => !isList(sheet) && findColumn(sheet, settings[key]) !== undefined);
    const found = given.length > 1 && !isColumn ? matching(rest, settings[key]) : [];
    if (found.length > 1 && key !== 'quadratureColumn')
      throw new InputError(`${optionName(key)} matches both ${found[0].name} and ${found[1].name}.`, key);
    if (found.length > 0) settings[key] = '';
    rest = without(rest, found);
    return found;
  };
  const [[chosenPhases], [chosenReference], chosen] = [
    take('phaseColumn'),
    take('referenceColumn'),
    take('quadratureColumn'),
  ];
  const phases =
    chosenPhases ??
    (settings.phaseColumn ? undefined : without([findPhases([...rest, ...chosen], settings)], chosen)[0]);
  rest = without(rest, [phases]);
  const wantsReference =
    settings.scan && !settings.phases && settings.scanFit === 'auto' && rest.length + chosen.length > 1;
  const reference =
    chosenReference ?? rest.find((sheet) => wantsReference && roleOfSheet(sheet) === 'reference');
  rest = without(rest, [reference]);
  const counts = [...chosen, ...rest].find((sheet) =>
    settings.layout === 'histogram' ? !isMonotonic(sheet.cells) : holdsCounts(sheet),
  );
  const fitsCounts = (sheet: Sheet) =>
    isList(sheet) &&
    sheet !== counts &&
    (isMonotonic(sheet.cells) || (sheet.rows === phases?.rows && sheet.rows === counts?.cells.length));
  const axes = counts ? rest.filter(fitsCounts) : [];
  const bins = axes.length === 1 ? axes[0] : undefined;
  rest = without(rest, [bins]);

  const readings = chosen.length ? chosen : likeliest(rest);
  if (readings.length === 0)
    throw new InputError(`${listed(given)} has nothing left to be the readings.`, 'quadratureColumn');
  const valueOf = ({ label, cells }: Sheet) => `${quoted(label)} = ${Number(cells[0].toPrecision(6))}`;
  const choice =
    !chosen.length && readings.length < rest.length ? [`Took ${listed(readings)} as the readings.`] : [];
  const notes = [...choice, ...leftOut(without(rest, readings)), ...leftOut(scalars, valueOf)];
  return { readings: inSeries(readings), phases, reference, bins, settings, notes };
}

/** One cast, or one for each run where every run has its own list of phases: `run1/theta` and `run1/x`, or `theta1` and `x1`. */
export function castsOf(sheets: Sheet[], settings: ReadingSettings): Cast[] {
  const runOf = ({ label }: Sheet) =>
    label.replace(/[^/]*$/, (own) =>
      own
        .split(NUMBER)
        .filter((_, i) => i % 2)
        .join('_'),
    );
  const isPhases = (sheet: Sheet) =>
    settings.phaseColumn
      ? matching([sheet], settings.phaseColumn).length > 0
      : roleOfSheet(sheet) === 'phase';
  const runs = groupedBy(sheets, runOf).filter((run) => run.length > 1 && run.filter(isPhases).length === 1);
  const others = without(sheets, runs.flat());
  if (runs.length < 2 || others.some(({ array, cells }) => !array || cells.length > 1))
    return [castOf(sheets, settings)];
  const casts = runs.map((run) => castOf(run, settings));
  const named = casts.map((cast) => ({
    ...cast,
    name: cast.readings[0].name,
    label: cast.readings[0].label,
  }));
  return inSeries(named);
}
