/** Which of the tables that were opened are used: for the readings, the vacuum or the temporal mode. */
import type { ReadingSettings } from '../../measurement/calibration/parameters.ts';
import { alternatives, InputError, quoted } from '../../parameters/input-error.ts';
import { optionName } from '../../parameters/parameter.ts';
import { soundsLikeVacuum, wordsOf } from '../column-names.ts';
import { columnName, findColumn, partOf } from './columns.ts';
import type { Contents, Sheet } from '../contents.ts';
import { familiesOf, familyOf, type Labelled, matching } from '../file-names.ts';
import { listed } from '../table.ts';

interface Selection {
  signal: Sheet[];
  vacuum: Sheet[];
  mode: Sheet[];
  notes: string[];
}

export const without = <Item>(items: Item[], taken: (Item | undefined)[]) => {
  const gone = new Set(taken);
  return items.filter((item) => !gone.has(item));
};

export function leftOut<Item extends Labelled>(
  items: Item[],
  describe = ({ label }: Item) => quoted(label),
): string[] {
  const names = familiesOf(items).map(
    ([first, ...others]) => describe(first) + (others.length ? ` and ${others.length} like it` : ''),
  );
  return names.length
    ? [`Left out ${names.slice(0, 6).join(', ')}${names.length > 6 ? ' and more' : ''}.`]
    : [];
}

function refusePattern(
  items: Labelled[],
  settings: ReadingSettings,
  key: 'only' | 'vacuumFrom' | 'modeFrom',
): never {
  const names = familiesOf(items)
    .slice(0, 8)
    .map(([{ label }]) => quoted(familyOf(label)));
  throw new InputError(
    `${optionName(key)} is ${quoted(settings[key])}, which matches nothing in ${listed(items)}. It could be ${alternatives(names)}.`,
    key,
  );
}

/** The readings, the vacuum and the temporal mode, as `only`, `vacuumFrom` and `modeFrom` pick them. */
export function select({ sheets, failures, notes }: Contents, settings: ReadingSettings): Selection {
  const all = [...sheets, ...failures];
  const [vacuum, mode] = [settings.vacuumFrom, settings.modeFrom].map((pattern) => matching(all, pattern));
  const rest = without(all, [...vacuum, ...mode]);
  const used = settings.only ? matching(rest, settings.only) : rest;
  if (settings.modeFrom && mode.length === 0) refusePattern(all, settings, 'modeFrom');
  if (rest.length === 0)
    throw new InputError(
      `${listed(all)} cannot be both the readings and their ${vacuum.length ? 'vacuum' : 'mode'}.`,
      vacuum.length ? 'vacuumFrom' : 'modeFrom',
    );
  if (used.length === 0) refusePattern(rest, settings, 'only');
  const readable = (items: typeof all) =>
    items.map((item) => {
      if ('message' in item) throw new InputError(item.message);
      return item;
    });
  const selection = {
    signal: readable(used),
    vacuum: readable(vacuum),
    mode: readable(mode),
    notes: [...notes, ...leftOut(without(rest, used))],
  };
  if (!settings.vacuumFrom || vacuum.length > 0) return selection;

  selection.signal = selection.signal.map((sheet) => {
    const column = findColumn(sheet, settings.vacuumFrom) ?? refusePattern(all, settings, 'vacuumFrom');
    const name = `column ${columnName(sheet, column)} of ${sheet.name}`;
    selection.vacuum.push({ ...partOf(sheet, column), name, header: undefined, notes: [] });
    return { ...sheet, aside: [column] };
  });
  return selection;
}

/** What a file that was given as the vacuum or the mode holds. If it holds more, the arrays named for that. */
export function selectSide(contents: Contents, part: 'vacuum' | 'mode'): Sheet[] {
  const [failure] = contents.failures;
  if (failure) throw new InputError(failure.message, part);
  const named = contents.sheets.filter(({ array = '' }) =>
    part === 'vacuum' ? soundsLikeVacuum(array) : wordsOf(array).includes('mode'),
  );
  return named.length ? named : contents.sheets;
}
