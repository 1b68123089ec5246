export type PhaseUnit = 'rad' | 'deg';

/** What the files say of themselves. An option beats each of these. */
export interface Stated {
  eta?: number;
  vacuumVariance?: number;
  phaseUnit?: PhaseUnit;
}

/** Something wrong with a recording. */
export interface Fault {
  text: string;
  /** It would cost a typical state about 5% of its fidelity, so the readings are refused unless faults are accepted. */
  grave?: boolean;
  /** The setting that mends it. */
  setting?: 'offset';
  /** It may have taken up to this share of the readings' variance, so that true units seem impossible. */
  narrows?: { cause: string; share: number };
}

/** Readings as the files hold them, in the files' own units. All are finite. Never changed once made. */
export interface Recording {
  /** The files, as messages name them. */
  name: string;
  /** Absent for phase-averaged readings and for the vacuum. */
  phase?: Float64Array;
  quadrature: Float64Array;
  stated: Stated;
  /** The phases came from the `phases` setting, so they are degrees whatever else is said. */
  phasesFromSetting?: boolean;
  /** The phases were fitted to a scan, so they are radians whatever else is said. */
  phasesFitted?: boolean;
  /** The readings were spread over the bins of histograms, the widest this wide. Their order means nothing. */
  binWidth?: number;
  /** A unit in the phase column's name that is no angle we know, such as volts. */
  foreignPhaseUnit?: string;
  /** How many rows were left out: their phase is marked as unknown, or they hold no number. */
  dropped: number;
  /** How the files were read, a sentence each. */
  notes: string[];
  faults?: Fault[];
}

export const RADIANS_IN = { rad: 1, deg: Math.PI / 180 };
