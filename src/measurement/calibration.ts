import { cachedOn } from '../numerics/cache.ts';
import { InputError } from '../parameters/input-error.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import type { Spread } from './calibration-fit.ts';
import type { CalibrationSettings, ReadingSettings } from './calibration-parameters.ts';
import { dealtOverPhase, shiftTowards } from './calibration-phases.ts';
import { automaticOffset, belowVacuum, countsSteps, rounded } from './calibration-rules.ts';
import { ENOUGH_TO_REFUSE, faultsOf, fitOf, phaseUnitOf, spread, summarise } from './calibration-survey.ts';
import { MAX_QUADRATURE, type DataSet } from './data-set.ts';
import { extremesOf } from './extremes.ts';
import { type PhaseUnit, RADIANS_IN, type Recording } from './recording.ts';
import { simulationParameters } from './simulation-parameters.ts';

export interface CalibrationOptions extends Partial<Omit<CalibrationSettings, keyof ReadingSettings>> {
  eta?: number;
  /** Readings of the vacuum on the same detector, which give the units. */
  vacuum?: Recording;
  /** The state that `phaseShift: 'target'` lines up with. */
  targetState?: DensityMatrix;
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

const rescaled = cachedOn((values: Float64Array, factor: number, origin: number) => {
  if (factor === 1 && origin === 0) return values;
  const result = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) result[i] = (values[i] - origin) * factor;
  return result;
});

const dealt = cachedOn(dealtOverPhase);

function resolvePhaseUnit(recording: Recording, asked: PhaseUnit | 'auto'): PhaseUnit {
  if (asked === 'rad' && recording.phasesFromSetting) {
    throw new InputError('phases is always in degrees, so phase-unit cannot be rad.', 'phaseUnit');
  }
  const unit = phaseUnitOf(recording, asked);
  if (unit) return unit;
  const { min, max } = extremesOf(recording.phase!);
  const labelled = recording.foreignPhaseUnit ? ` and are labelled ${recording.foreignPhaseUnit}` : '';
  const steps = countsSteps(recording) && max - min < 90 ? ', or if they number the steps, set phases' : '';
  throw new InputError(
    `The phases of ${recording.name} run from ${rounded(min)} to ${rounded(max)}${labelled}, which does not settle their unit. Set phase-unit to rad or deg${steps}.`,
    'phaseUnit',
  );
}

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
      `${vacuumVariance} ${possible ? `means ${Number(meanPhotons.toPrecision(3))} photons detected` : 'is impossible'}`,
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

function vacuumRemarks(vacuum: Recording, count: number): { note?: string; warnings: string[] } {
  const { variance, count: own } = spread(vacuum.quadrature);
  const measured = `The ${own} vacuum readings of ${vacuum.name} have the variance ${rounded(variance)}, known to ${Number((100 * Math.sqrt(2 / own)).toPrecision(2))}%, an error that the intervals leave out.`;
  const warnings = faultsOf(vacuum, 'rad');
  if (own >= count / 2) return { note: measured, warnings };
  const short = `${measured} A longer vacuum recording would shrink it.`;
  return { warnings: [short, ...warnings] };
}

/** Refuses units in which the readings are impossible, or with too few readings to be sure, says so. */
export function unitsWarning(recording: Recording, unit: PhaseUnit, vacuumVariance: number, vacuum?: Spread) {
  const fit = fitOf(recording, unit);
  if (!belowVacuum(fit, vacuumVariance, vacuum?.count)) return undefined;
  const largest = rounded(Math.sqrt(Math.max(fit.determinant!.value, 0)));
  const message = `With a vacuum variance of ${rounded(vacuumVariance)}, the readings of ${recording.name} are narrower than the uncertainty principle allows. In their units it can be at most about ${largest}.`;
  if (recording.quadrature.length < ENOUGH_TO_REFUSE) return message;
  throw new InputError(message, vacuum ? 'vacuum' : 'vacuumVariance');
}

/** Turns a recording into the units of the code. An option beats what the file states, and units are never guessed. */
export function calibrate(recording: Recording, options: CalibrationOptions = {}): Calibrated {
  const { name, phase, binWidth = 0 } = recording;
  const { reversePhase = false, offset: askedOffset = 'auto', phaseShift: askedShift = 0 } = options;
  const { eta, folded, note: noiseNote } = resolveEfficiency(recording, options);
  const phaseUnit = resolvePhaseUnit(recording, options.phaseUnit ?? 'auto');
  const vacuumVariance = resolveUnits(recording, options, phaseUnit);
  const vacuum = options.vacuum && spread(options.vacuum.quadrature);
  const count = recording.quadrature.length;
  const { min, max } = extremesOf(recording.quadrature);
  const { offset, note, warning } =
    askedOffset === 'auto'
      ? automaticOffset(fitOf(recording, phaseUnit), count, vacuum)
      : { offset: askedOffset };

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
  const assumed =
    phase &&
    !recording.phasesFitted &&
    !recording.stated.phaseUnit &&
    (options.phaseUnit ?? 'auto') === 'auto';
  const unitNote = assumed
    ? `Took the phases as radians, since they run from ${[extremesOf(phase).min, extremesOf(phase).max].map((end) => Number(end.toFixed(2))).join(' to ')}.`
    : undefined;
  const notes = [
    ...recording.notes,
    unitNote,
    ...(options.vacuum?.notes ?? []),
    ofVacuum?.note,
    note,
    noiseNote,
  ];
  const warnings = [
    unitsWarning(recording, phaseUnit, vacuumVariance, vacuum),
    warning,
    ...faultsOf(recording, phaseUnit),
    ...(ofVacuum?.warnings ?? []),
    binWidth * scale > COARSE_BIN
      ? `The bins of ${name} are ${rounded(binWidth / Math.sqrt(vacuumVariance))} standard deviations of the vacuum wide. Finer detail of the state is lost, and the intervals do not allow for it.`
      : undefined,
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
    warnings: warnings.filter((line) => line !== undefined),
  };
}
