import { InputError } from '../parameters/input-error.ts';
import { fitPhaseDependence, spreadOf, type PhaseFit, type Spread } from './calibration-fit.ts';
import type { CalibrationSettings } from './calibration-parameters.ts';
import {
  automaticOffset,
  belowVacuum,
  coverageWarning,
  evidentPhaseUnit,
  rounded,
} from './calibration-rules.ts';
import { MAX_QUADRATURE, type DataSet } from './data-set.ts';
import type { PhaseUnit, Recording, Stated } from './recording.ts';
import { simulationParameters } from './simulation-parameters.ts';

export interface CalibrationOptions extends Partial<Omit<CalibrationSettings, 'phases'>> {
  eta?: number;
  /** Readings of the vacuum on the same detector, which give the units. */
  vacuum?: Recording;
}

export interface Calibrated {
  data: DataSet;
  resolved: {
    eta: number;
    vacuumVariance: number;
    phaseUnit: PhaseUnit;
    reversePhase: boolean;
    offset: number;
  };
  notes: string[];
  warnings: string[];
}

/** What someone needs to know of a file to answer the questions that it leaves open. */
export interface RecordingSummary {
  name: string;
  count: number;
  dropped: number;
  stated: Stated;
  /** Undefined when it must be asked. */
  phaseUnit?: PhaseUnit;
  phaseRange: [min: number, max: number];
  /** Under each usual unit: the photons detected (divide by η for the state's), and whether any state could do it. */
  conventions: { vacuumVariance: number; meanPhotons: number; possible: boolean }[];
  notes: string[];
}

const CONVENTIONS = [0.25, 0.5, 1];
const RADIANS_IN = { rad: 1, deg: Math.PI / 180 };

/** With fewer readings the standard errors are too rough to refuse anything on. */
const ENOUGH_TO_REFUSE = 1000;

/** Passes over the readings are made once, so that a new η costs nothing that grows with their number. */
interface Survey {
  spread: Spread;
  fits: Partial<Record<PhaseUnit, PhaseFit>>;
  converted?: { factor: number; origin: number; values: Float64Array };
}
const surveys = new WeakMap<Float64Array, Survey>();

function survey(values: Float64Array): Survey {
  if (!surveys.has(values)) surveys.set(values, { spread: spreadOf(values), fits: {} });
  return surveys.get(values)!;
}

function converted(values: Float64Array, factor: number, origin: number): Float64Array {
  if (factor === 1 && origin === 0) return values;
  const known = survey(values);
  if (known.converted?.factor !== factor || known.converted.origin !== origin) {
    const result = new Float64Array(values.length);
    for (let i = 0; i < values.length; i++) result[i] = (values[i] - origin) * factor;
    known.converted = { factor, origin, values: result };
  }
  return known.converted.values;
}

function phasesOf({ phase, name }: Recording): Float64Array {
  if (!phase) throw new InputError(`${name} gives no phases.`, 'phases');
  return phase;
}

const fitOf = (recording: Recording, unit: PhaseUnit) =>
  (survey(recording.quadrature).fits[unit] ??= fitPhaseDependence(
    phasesOf(recording),
    recording.quadrature,
    RADIANS_IN[unit],
  ));

/** `phaseUnit` is the user's answer, if they have given one; the photon numbers are surer with it. */
export function summarise(recording: Recording, phaseUnit: PhaseUnit | 'auto' = 'auto'): RecordingSummary {
  const { name, quadrature, dropped, stated, notes } = recording;
  const phases = survey(phasesOf(recording)).spread;
  const evident = evidentPhaseUnit(recording, phases);
  const unit = phaseUnit === 'auto' ? evident : phaseUnit;
  const fit = unit && fitOf(recording, unit);
  const { mean, variance, count } = survey(quadrature).spread;
  const power = fit?.offset ? fit.variance + fit.amplitude ** 2 / 2 : variance + mean ** 2;
  const conventions = CONVENTIONS.map((vacuumVariance) => ({
    vacuumVariance,
    meanPhotons: (power / vacuumVariance - 1) / 2,
    possible: !fit || count < ENOUGH_TO_REFUSE || !belowVacuum(fit, vacuumVariance),
  }));
  return {
    name,
    count,
    dropped,
    stated,
    phaseUnit: evident,
    phaseRange: [phases.min, phases.max],
    conventions,
    notes,
  };
}

function resolvePhaseUnit(recording: Recording, asked: PhaseUnit | 'auto'): PhaseUnit {
  if (asked === 'rad' && recording.phasesFromSetting) {
    throw new InputError('phases is always in degrees, so phase-unit cannot be rad.', 'phaseUnit');
  }
  const { spread } = survey(phasesOf(recording));
  const unit = asked === 'auto' ? evidentPhaseUnit(recording, spread) : asked;
  if (unit) return unit;
  const labelled = recording.foreignPhaseUnit ? ` and are labelled ${recording.foreignPhaseUnit}` : '';
  throw new InputError(
    `The phases of ${recording.name} run from ${rounded(spread.min)} to ${rounded(spread.max)}${labelled}, which does not settle their unit. Set phase-unit to rad or deg.`,
    'phaseUnit',
  );
}

function resolveUnits(recording: Recording, options: CalibrationOptions, phaseUnit: PhaseUnit): number {
  const { vacuum, vacuumVariance = 'stated' } = options;
  if (vacuum) {
    if (vacuumVariance !== 'stated') {
      throw new InputError('Give vacuum-variance or a vacuum recording, not both.', 'vacuumVariance');
    }
    const { variance } = survey(vacuum.quadrature).spread;
    if (variance > 0) return variance;
    throw new InputError(
      `The readings of ${vacuum.name} do not vary, so they cannot give the units.`,
      'vacuum',
    );
  }
  const variance = vacuumVariance === 'stated' ? recording.stated.vacuumVariance : vacuumVariance;
  if (variance !== undefined) return variance;
  const choices = summarise(recording, phaseUnit).conventions.map(
    ({ vacuumVariance, meanPhotons, possible }) =>
      `${vacuumVariance} ${possible ? `means ${meanPhotons.toFixed(2)} photons detected` : 'is impossible'}`,
  );
  throw new InputError(
    `The units of ${recording.name} are not stated. Set vacuum-variance (${choices.join(', ')}) or give a vacuum recording.`,
    'vacuumVariance',
  );
}

/** Turns a recording into the units of the code. An option beats what the file states, and units are never guessed. */
export function calibrate(recording: Recording, options: CalibrationOptions = {}): Calibrated {
  const { name, stated, quadrature } = recording;
  const { eta = stated.eta, reversePhase = false, offset: askedOffset = 'auto' } = options;
  if (eta === undefined) {
    throw new InputError(
      `The detector’s efficiency is not stated in ${name}. Set eta; 1 corrects for no loss.`,
      'eta',
    );
  }
  simulationParameters.eta.parse(eta, 'eta'); // One that the file states has not been checked yet.
  const phaseUnit = resolvePhaseUnit(recording, options.phaseUnit ?? 'auto');
  const vacuumVariance = resolveUnits(recording, options, phaseUnit);
  const vacuum = options.vacuum && survey(options.vacuum.quadrature).spread;
  const fit = fitOf(recording, phaseUnit);
  const { count, min, max } = survey(quadrature).spread;
  const { offset, note, warning } =
    askedOffset === 'auto' ? automaticOffset(fit, count, vacuum) : { offset: askedOffset };
  const notes = [...recording.notes, note];
  const warnings = [warning, coverageWarning(fit)];

  const scale = Math.sqrt(0.5 / vacuumVariance);
  const farthest = max - offset > offset - min ? max : min;
  if (!(Math.abs(farthest - offset) * scale <= MAX_QUADRATURE)) {
    throw new InputError(
      `With a vacuum variance of ${rounded(vacuumVariance)}, the reading ${farthest} in ${name} is past the limit of ±${rounded(MAX_QUADRATURE / scale)}. Check the units and the offset.`,
      'vacuumVariance',
    );
  }
  if (belowVacuum(fit, vacuumVariance, vacuum?.count)) {
    const largest = rounded(Math.sqrt(Math.max(fit.determinant!.value, 0)));
    const message = `With a vacuum variance of ${rounded(vacuumVariance)}, the readings of ${name} are narrower than the uncertainty principle allows. In their units it can be at most about ${largest}.`;
    if (count >= ENOUGH_TO_REFUSE) throw new InputError(message, vacuum ? 'vacuum' : 'vacuumVariance');
    warnings.push(message);
  }
  if (vacuum) {
    const measured = `The ${vacuum.count} vacuum readings have the variance ${rounded(vacuum.variance)}, known to ${Number((100 * Math.sqrt(2 / vacuum.count)).toPrecision(2))}%.`;
    if (vacuum.count >= count / 2) notes.push(measured);
    else
      warnings.push(
        `${measured} The intervals leave that error out; a longer vacuum recording would shrink it.`,
      );
  }

  return {
    data: {
      phase: converted(phasesOf(recording), (reversePhase ? -1 : 1) * RADIANS_IN[phaseUnit], 0),
      quadrature: converted(quadrature, scale, offset),
      eta,
    },
    resolved: { eta, vacuumVariance, phaseUnit, reversePhase, offset },
    notes: notes.filter((line) => line !== undefined),
    warnings: warnings.filter((line) => line !== undefined),
  };
}
