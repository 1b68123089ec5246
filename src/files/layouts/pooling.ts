/** The runs that layouts give, joined into one recording, less the rows that cannot be used. */
import { withoutPadding } from '../../measurement/calibration/padding.ts';
import { UNKNOWN_PHASE } from '../../measurement/data-set.ts';
import { allWithin } from '../../measurement/extremes.ts';
import type { Recording } from '../../measurement/recording.ts';
import { formatCount } from '../../numerics/format.ts';
import { InputError } from '../../parameters/input-error.ts';
import { optionName } from '../../parameters/parameter.ts';
import type { Cast } from './casts.ts';
import { sharedUnit } from './columns.ts';
import type { Sheet } from '../contents.ts';
import { arrange, type Layout, type Run } from './layouts.ts';
import { checkReadingCount } from '../limits.ts';
import { isReading, listed, OVERLOAD } from '../table.ts';

function statedByAll(sheets: Sheet[], key: 'eta' | 'vacuumVariance'): number | undefined {
  const [first, ...others] = sheets.filter(({ stated }) => stated[key] !== undefined);
  const odd = others.find(({ stated }) => stated[key] !== first.stated[key]);
  if (odd)
    throw new InputError(`${first.name} and ${odd.name} state different values of ${optionName(key)}.`);
  return others.length + 1 === sheets.length ? first?.stated[key] : undefined;
}

function joined(name: string, runs: Run[]): { phase?: Float64Array; quadrature: Float64Array } {
  const count = runs.reduce((sum, run) => sum + run.quadrature.length, 0);
  checkReadingCount(name, count);
  const [first] = runs;
  if (runs.length === 1 && typeof first.phase !== 'number')
    return { phase: first.phase, quadrature: first.quadrature };
  const phase = first.phase === undefined ? undefined : new Float64Array(count);
  const quadrature = new Float64Array(count);
  let at = 0;
  for (const run of runs) {
    quadrature.set(run.quadrature, at);
    if (typeof run.phase === 'object') phase!.set(run.phase, at);
    else phase?.fill(run.phase!, at, at + run.quadrature.length);
    at += run.quadrature.length;
  }
  return { phase, quadrature };
}

/** Leaves out, and counts, the rows with no number and those whose phase is marked as unknown. */
function usableRows(name: string, { phase, quadrature }: ReturnType<typeof joined>) {
  const { length } = quadrature;
  const isBad = (i: number) => !isReading(quadrature[i]) || (!!phase && !Number.isFinite(phase[i]));
  const isUsable = (i: number) => !isBad(i) && !(phase && Math.abs(phase[i]) >= UNKNOWN_PHASE);
  let [bad, dropped] = [0, 0];
  const allUsable = allWithin(quadrature, OVERLOAD) && (!phase || allWithin(phase, UNKNOWN_PHASE));
  for (let i = 0; !allUsable && i < length; i++) {
    if (isUsable(i)) continue;
    dropped++;
    if (isBad(i)) bad++;
  }
  if (dropped === length)
    throw new InputError(
      bad
        ? `No row of ${name} can be used.`
        : `Every phase in ${name} is 10⁶ or more, which marks it as unknown.`,
    );
  const kept = (values: Float64Array) => {
    if (dropped === 0) return values;
    const result = new Float64Array(length - dropped);
    for (let i = 0, at = 0; i < length; i++) if (isUsable(i)) result[at++] = values[i];
    return result;
  };
  const notes = [
    bad ? `Skipped ${formatCount(bad)} of ${formatCount(length)} rows of ${name}, which hold no number.` : [],
    dropped > bad
      ? `Dropped ${formatCount(dropped - bad)} of ${formatCount(length)} rows, whose phase is marked as unknown (10⁶ or more).`
      : [],
  ].flat();
  return { phase: phase && kept(phase), quadrature: kept(quadrature), dropped, notes };
}

/** Notes and faults of each of many files are alike, so the first few stand for the rest. */
const FEW = 3;

export function recordingOf(casts: Cast[]): { recording: Recording; layout: Layout } {
  const sheets = casts.flatMap(({ readings }) => readings);
  const name = listed(sheets);
  const layouts = casts.map(arrange);
  const [layout] = layouts;
  const phaseUnit = sharedUnit(
    layouts,
    casts.map(({ readings }) => readings[0]),
  );
  const runs = layouts.flatMap(({ runs }) => runs);
  const rows = usableRows(name, joined(name, runs));
  const pooled = casts.length > 1 ? [`Pooled ${name}, each with its own phases.`] : [];
  const { phases, phaseAveraged } = casts[0].settings;
  const recording: Recording = {
    ...rows,
    name,
    stated: {
      eta: statedByAll(sheets, 'eta'),
      vacuumVariance: statedByAll(sheets, 'vacuumVariance'),
      phaseUnit,
    },
    phasesFromSetting: phases !== '' && !phaseAveraged,
    phasesFitted: layout.fitted,
    binWidth: layout.binWidth,
    foreignPhaseUnit: layout.foreignUnit,
    notes: [
      ...casts[0].notes,
      ...[...new Set(sheets.flatMap(({ notes }) => notes))].slice(0, FEW),
      ...layout.notes,
      ...pooled,
      ...rows.notes,
    ],
    faults: layouts
      .flatMap(({ faults = [] }) => faults)
      .sort((a, b) => Number(!a.grave) - Number(!b.grave))
      .slice(0, FEW),
  };
  return { recording: withoutPadding(recording), layout };
}
