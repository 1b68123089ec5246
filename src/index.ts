import { analyse } from './engine/analysis.ts';
import { stateExtent } from './engine/extent.ts';
import type { Frame } from './engine/frame.ts';
import { repeatCommand } from './engine/recipes.ts';
import { openFiles } from './engine/loaded-files.ts';
import { exactObservables } from './engine/reference.ts';
import { type Field, fieldOf, matrixRows, type Result, resultOf } from './engine/result.ts';
import {
  analysisKeys,
  gridParameters,
  keysInUse,
  parseSettings,
  settingParameters,
  type SettingKey,
  type Settings,
} from './engine/settings.ts';
import type { Source } from './engine/sources.ts';
import { inlinePool, type Pool } from './estimators/tasks.ts';
import { matrixSpec } from './files/results/state-file.ts';
import type { NamedBytes } from './files/table.ts';
import { dealtOverPhase } from './measurement/calibration/phase-averaged.ts';
import { warningsAbout } from './measurement/calibration/unchecked-data.ts';
import { checkedData, type DataSet, type Readings } from './measurement/data-set.ts';
import { simulationParameters, type Simulation } from './measurement/simulation-parameters.ts';
import { simulateReadings } from './measurement/simulator.ts';
import { InputError } from './parameters/input-error.ts';
import { optionName, parseValues } from './parameters/parameter.ts';
import { type DensityMatrix, photonProbabilities } from './quantum/density-matrix.ts';
import { buildState } from './quantum/states/build.ts';
import { MAX_MATRIX_LEVELS } from './quantum/states/packed.ts';
import { formatState, parseState } from './quantum/states/spec.ts';
import { wignerOn } from './quantum/wigner.ts';
import { studyCsv } from './studies/csv.ts';
import type { Study } from './studies/ledger.ts';
import { studyKeys, studyParameters, type StudySettings } from './studies/parameters.ts';
import { runStudy } from './studies/run.ts';
import { inlineStudyPool, type StudyPool } from './studies/tasks.ts';

export { InputError, repeatCommand, studyCsv };
export { plot, readResult, readState, writeResult } from './index-files.ts';
export type { DataSet, DensityMatrix, Field, NamedBytes, Pool, Readings, Result, Study };

/** The command line's options, in camel case. */
export type Options = Partial<Omit<Settings, 'target'> & { target: DensityMatrix | string }>;
export type StudyOptions = Partial<Omit<StudySettings, 'state'>>;
export type GridOptions = Pick<Options, 'extent' | 'grid'>;

export interface RunOptions {
  /** Threads for chains and resamples. Without one, they run in the caller's thread. */
  pool?: Pool;
  onProgress?: (progress: NonNullable<Frame['progress']>) => void;
}

/** Matrices known to be states. Checking one can take longer than simulating it. */
const physical = new WeakSet<DensityMatrix>();

/** The density matrix of a spec such as `cat:q0=3`. */
export function state(spec: string): DensityMatrix {
  const rho = buildState(spec);
  physical.add(rho);
  return rho;
}

const matrixOf = (given: DensityMatrix | string): DensityMatrix => {
  if (typeof given === 'string') return state(given);
  if (!given?.size || given.re?.length !== given.size ** 2 || given.im?.length !== given.re.length)
    throw new InputError('A state must be a spec, or what state() returns.');
  if (given.re.every(Number.isFinite) && given.im.every(Number.isFinite)) return given;
  throw new InputError('The matrix has an element that is not a number.');
};

const specOf = (given: DensityMatrix | string) =>
  typeof given === 'string' ? given : matrixSpec(matrixOf(given));

const settingsFrom = ({ target, ...options }: Options) =>
  parseSettings({ ...options, target: target && specOf(target) });

function gridFor(rho: DensityMatrix, options?: GridOptions) {
  const { extent, grid } = parseValues(gridParameters, options, 'A grid');
  return { extent: extent === 'auto' ? stateExtent(rho) : extent, size: grid };
}

/** The exact Wigner function of a state. */
export function wigner(of: DensityMatrix | string, options?: GridOptions): Field {
  const rho = matrixOf(of);
  const grid = gridFor(rho, options);
  return fieldOf(wignerOn(rho, grid), grid);
}

/** Seeded homodyne readings of a state, at uniform phases or at `phaseCount` even ones. */
export function simulate(of: DensityMatrix | string, options?: Partial<Simulation>): DataSet {
  const rho = matrixOf(of);
  // Making a spec of it refuses what is no state.
  if (!physical.has(rho) && rho.size <= MAX_MATRIX_LEVELS) matrixSpec(rho);
  physical.add(rho);
  return simulateReadings(rho, parseValues(simulationParameters, options, 'A simulation'));
}

/** An exact state in the form of a result. */
export function stateResult(of: DensityMatrix | string, options?: GridOptions): Result {
  const started = performance.now();
  const spec = specOf(of);
  const rho = buildState(spec);
  const grid = gridFor(rho, options);
  return {
    format: 'wignerscope/1',
    settings: { state: formatState(parseState(spec)), extent: grid.extent, grid: grid.size },
    ...fieldOf(wignerOn(rho, grid), grid),
    rho: matrixRows(rho),
    photonNumbers: Array.from(photonProbabilities(rho), (value) => ({ value })),
    observables: Object.fromEntries(
      Object.entries(exactObservables(rho)).map(([name, value]) => [name, { value }]),
    ),
    converged: true,
    warnings: [],
    seconds: (performance.now() - started) / 1000,
  };
}

/** Reconstructs readings whose vacuum has variance 1/2 and whose phases are radians. `phaseAveraged` needs none. */
export async function reconstruct(
  readings: Omit<Readings, 'phase'> & Partial<Readings>,
  options: Options = {},
  run: RunOptions = {},
): Promise<Result> {
  const eta = options.eta ?? readings?.eta;
  if (eta === undefined) throw new InputError('eta is required: the readings do not state it.', 'eta');
  const settings = settingsFrom({ ...options, eta });
  const keys: SettingKey[] = ['eta', 'phaseAveraged', 'target', ...analysisKeys(settings.method)];
  refuseUnused(options, keys, `${settings.method} reconstruction`);
  const phase = settings.phaseAveraged
    ? new Float64Array(readings?.quadrature?.length ?? 0)
    : readings?.phase;
  const given = checkedData({ ...readings, phase: phase ?? [] }, settings.eta);
  const data = settings.phaseAveraged ? { ...given, ...dealtOverPhase(given.quadrature) } : given;
  const warnings = warningsAbout(given, settings.phaseAveraged);
  return finish({ key: '', data, warnings }, settings, keys, run);
}

/**
 * Reads, calibrates and reconstructs files. `vacuum` is a recording of the vacuum that sets the units, and `mode`
 * the temporal mode to project raw traces on.
 */
export async function reconstructFiles(
  files: NamedBytes[],
  options: Options = {},
  { vacuum, mode, ...run }: RunOptions & { vacuum?: NamedBytes[]; mode?: NamedBytes[] } = {},
): Promise<Result> {
  const settings = settingsFrom(options);
  const keys = keysInUse(settings.method, true);
  refuseUnused(options, keys, `${settings.method} reconstruction`);
  const eta = options.eta === undefined ? undefined : settings.eta;
  const calibrated = await openFiles({ files, vacuum, mode }, { ...settings, eta }, (fraction) =>
    run.onProgress?.({ label: 'Reading', fraction }),
  );
  const result = await finish({ key: '', ...calibrated }, settings, keys, run);
  const names = (some: NamedBytes[]) => some.map(({ name }) => name);
  return {
    ...result,
    files: { readings: names(files), vacuum: vacuum && names(vacuum), mode: mode && names(mode) },
  };
}

/** Repeats an experiment on a state, and yields the findings as they come in. Leaving the loop stops it. */
export async function* studySnapshots(
  of: DensityMatrix | string,
  options: StudyOptions = {},
  { pool = inlineStudyPool }: { pool?: StudyPool } = {},
): AsyncGenerator<Study, void> {
  const settings = parseValues(
    { ...settingParameters, ...studyParameters },
    { ...options, state: specOf(of) },
  );
  refuseUnused(options, studyKeys(settings), `study against ${settings.against}`);
  yield* runStudy(settings, pool);
}

/** The finished study. */
export async function study(...request: Parameters<typeof studySnapshots>): Promise<Study> {
  let last: Study | undefined;
  for await (last of studySnapshots(...request));
  return last!;
}

function refuseUnused(options: Record<string, unknown>, keys: string[], work: string) {
  const unused = Object.keys(options).find((key) => options[key] !== undefined && !keys.includes(key));
  if (unused) throw new InputError(`${optionName(unused)} does not apply to this ${work}.`, unused);
}

async function finish(
  source: Source,
  settings: Settings,
  keys: SettingKey[],
  run: RunOptions,
): Promise<Result> {
  const { pool = inlinePool, onProgress } = run;
  for await (const snapshot of analyse(source, settings, { pool, live: false })) {
    if (snapshot?.frame.stage === 'complete') return resultOf(snapshot.frame, keys);
    if (snapshot?.frame.progress) onProgress?.(snapshot.frame.progress);
  }
  throw new Error(`The ${settings.method} method ended without a result.`);
}
