import { cachedOn } from '../../numerics/cache.ts';
import { InputError } from '../../parameters/input-error.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import { type DataSet, MAX_QUADRATURE } from '../data-set.ts';
import { extremesOf } from '../extremes.ts';
import { type Fault, type PhaseUnit, RADIANS_IN, type Recording } from '../recording.ts';
import { simulationParameters } from '../simulation-parameters.ts';
import { shiftTowards } from './alignment.ts';
import { automaticOffset } from './offset.ts';
import type { CalibrationSettings, ReadingSettings } from './parameters.ts';
import { dealtOverPhase } from './phase-averaged.ts';
import { assumedUnitNote, resolvePhaseUnit } from './phase-unit.ts';
import type { Fitter } from './scale-likelihood.ts';
import { spread } from './spread.ts';
import { summarise } from './summary.ts';
import { faultsOf, fitOf, likeliestScale } from './survey.ts';
import { narrowness } from './units.ts';
import { vacuumRemarks } from './vacuum.ts';
import { rounded } from './wording.ts';

export interface CalibrationOptions extends Partial<Omit<CalibrationSettings, keyof ReadingSettings>> {
  eta?: number;
  /** Readings of the vacuum on the same detector, which give the units. */
  vacuum?: Recording;
  /** The state that `phaseShift: 'target'` lines up with. */
  targetState?: DensityMatrix;
  /** Without it, the phases' scale is checked by the moments alone. */
  fitter?: Fitter;
}

export interface Calibrated {
  data: DataSet;
  resolved: {
    /** Before electronic noise is folded in, so that these settings repeat the calibration. */
    eta: number;
    vacuumVariance: number;
    phaseUnit: PhaseUnit;
    reversePhase: boolean;
    phaseShift: number;
    offset: number;
  };
  notes: string[];
  warnings: string[];
}

/** Bins wider than this, where the vacuum has variance 1/2, blur a state of a few photons. */
const COARSE_BIN = 0.4;
const GRAVE_BIN = 0.5;

const rescaled = cachedOn((values: Float64Array, factor: number, origin: number) => {
  if (factor === 1 && origin === 0) return values;
  const result = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) result[i] = (values[i] - origin) * factor;
  return result;
});

const dealt = cachedOn(dealtOverPhase);

function resolveUnits(recording: Recording, options: CalibrationOptions, phaseUnit: PhaseUnit): number {
  const { vacuum, vacuumVariance = 'stated' } = options;
  if (vacuum) {
    const { variance } = spread(vacuum.quadrature);
    if (!(variance > 0))
      throw new InputError(
        `The readings of ${vacuum.name} do not vary, so they cannot give the units.`,
        'vacuum',
      );
    // A result records the variance that the vacuum gave, and its settings must be able to repeat it.
    if (vacuumVariance === 'stated' || Math.abs(vacuumVariance / variance - 1) < 1e-9) return variance;
    throw new InputError('Give vacuum-variance or a vacuum recording, not both.', 'vacuumVariance');
  }
  const variance = vacuumVariance === 'stated' ? recording.stated.vacuumVariance : vacuumVariance;
  if (variance !== undefined) return variance;
  const choices = summarise(recording, phaseUnit).conventions.map(
    ({ vacuumVariance, meanPhotons, possible }) =>
      `${vacuumVariance} ${possible ? `means ${rounded(meanPhotons)} photons detected` : 'is impossible'}`,
  );
  throw new InputError(
    `The units of ${recording.name} are not stated. Set vacuum-variance (${choices.join(', ')}) or give a vacuum recording.`,
    'vacuumVariance',
  );
}

/** In units of the vacuum as measured, electronic noise is a further loss: its share of that vacuum's variance. */
function resolveEfficiency(
  { name, stated }: Recording,
  { eta = stated.eta, clearance = 'none' }: CalibrationOptions,
) {
  if (eta === undefined)
    throw new InputError(
      `The detector’s efficiency is not stated in ${name}. Set eta; 1 corrects for no loss.`,
      'eta',
    );
  simulationParameters.eta.parse(eta, 'eta'); // One that the file states has not been checked yet.
  if (clearance === 'none') return { eta, folded: eta };
  const folded = eta * (1 - 10 ** (-clearance / 10));
  const found = `Electronic noise ${clearance} dB below the vacuum lowers η from ${eta} to ${rounded(folded)}`;
  const { min } = simulationParameters.eta;
  if (folded < min) throw new InputError(`${found}, and the limit is ${min}.`, 'clearance');
  return { eta, folded, note: `${found}.` };
}

function binsFault({ name, binWidth = 0 }: Recording, vacuumVariance: number): Fault[] {
  const width = binWidth * Math.sqrt(0.5 / vacuumVariance);
  const text = `The bins of ${name} are ${rounded(width * Math.SQRT2)} standard deviations of the vacuum wide. Finer detail of the state is lost, and the intervals do not allow for it.`;
  return width > COARSE_BIN ? [{ text, grave: width > GRAVE_BIN }] : [];
}

/** Those that a setting mends come first. */
const graveAmong = (faults: Fault[]) =>
  faults.filter(({ grave }) => grave).sort((a, b) => Number(!a.setting) - Number(!b.setting));

const textOf = (faults: Fault[]) => faults.map(({ text }) => text).join(' ');

function refuseGrave(faults: Fault[]): void {
  const grave = graveAmong(faults);
  if (grave.length > 0)
    throw new InputError(
      `${textOf(grave)} To go on regardless, with a result that may be far out, set accept-faults.`,
      grave[0].setting ?? 'acceptFaults',
    );
}

/** Turns a recording into the units of the code. An option beats what the file states, and units are never guessed. */
export function calibrate(recording: Recording, options: CalibrationOptions = {}): Calibrated {
  const { name, phase } = recording;
  const { reversePhase = false, offset: askedOffset = 'auto', phaseShift: askedShift = 0 } = options;
  const askedUnit = options.phaseUnit ?? 'auto';
  const { eta, folded, note: noiseNote } = resolveEfficiency(recording, options);
  const phaseUnit = resolvePhaseUnit(recording, askedUnit);
  const vacuumVariance = resolveUnits(recording, options, phaseUnit);
  const vacuum = options.vacuum && spread(options.vacuum.quadrature);
  const count = recording.quadrature.length;
  const { min, max } = extremesOf(recording.quadrature);
  const fit = fitOf(recording, phaseUnit);
  const { offset, note, fault } =
    askedOffset === 'auto' ? automaticOffset(fit, count, vacuum) : { offset: askedOffset };

  const scale = Math.sqrt(0.5 / vacuumVariance);
  const farthest = max - offset > offset - min ? max : min;
  const reach = Math.abs(farthest - offset) * scale;
  if (!(reach <= MAX_QUADRATURE)) {
    throw new InputError(
      `With a vacuum variance of ${rounded(vacuumVariance)}, the reading ${farthest} in ${name} is past the limit of ±${rounded(MAX_QUADRATURE / scale)}. Check the units and the offset, or if reading ${recording.quadrature.indexOf(farthest) + 1} is a glitch, remove it.`,
      'vacuumVariance',
    );
  }
  const ofVacuum = options.vacuum && vacuumRemarks(options.vacuum, count);
  const likeliest = options.fitter && likeliestScale(recording, phaseUnit, offset, scale, options.fitter);
  const faults = [
    ...faultsOf(recording, phaseUnit, false, likeliest),
    ...(fault ? [fault] : []),
    ...(ofVacuum?.faults ?? []),
    ...binsFault(recording, vacuumVariance),
  ];
  const narrow = narrowness(recording, fit, faults, vacuumVariance, vacuum);
  // Accepting faults would not lift this, so it comes first, with whatever else will be refused.
  if (narrow?.impossible) {
    const others = options.acceptFaults ? [] : graveAmong(faults);
    throw new InputError(textOf([narrow, ...others]), vacuum ? 'vacuum' : 'vacuumVariance');
  }
  if (narrow) faults.push(narrow);
  if (!options.acceptFaults) refuseGrave(faults);
  const notes = [
    ...recording.notes,
    assumedUnitNote(recording, askedUnit),
    ...(ofVacuum?.notes ?? []),
    note,
    noiseNote,
  ];

  const quadrature = rescaled(recording.quadrature, scale, offset);
  const factor = (reversePhase ? -1 : 1) * RADIANS_IN[phaseUnit];
  const turned = (degrees: number): DataSet => ({
    ...(phase
      ? { phase: rescaled(phase, factor, (-degrees * RADIANS_IN.deg) / factor), quadrature }
      : dealt(quadrature)),
    eta: folded,
  });
  let phaseShift = askedShift === 'target' ? 0 : askedShift;
  if (askedShift === 'target' && phase) {
    if (!options.targetState)
      throw new InputError('Choose a target to line the phase up with.', 'phaseShift');
    phaseShift = shiftTowards(options.targetState, turned(0), reach || 1);
    notes.push(`Turned the state by ${phaseShift}° to line it up with the target.`);
  }
  return {
    data: turned(phaseShift),
    resolved: { eta, vacuumVariance, phaseUnit, reversePhase, phaseShift, offset },
    notes: notes.filter((line) => line !== undefined),
    warnings: faults.map(({ text }) => text),
  };
}
