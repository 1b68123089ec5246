export type PhaseUnit = 'rad' | 'deg';

/** What the files say of themselves. An option beats each of these. */
export interface Stated {
  eta?: number;
  vacuumVariance?: number;
  phaseUnit?: PhaseUnit;
}

/** Readings as the files hold them, in the files' own units. All are finite. Never changed once made. */
export interface Recording {
  /** The files, as messages name them. */
  name: string;
  /** Absent when the files give no phases, as a recording of the vacuum may. */
  phase?: Float64Array;
  quadrature: Float64Array;
  stated: Stated;
  /** The phases came from the `phases` setting, so they are degrees whatever else is said. */
  phasesFromSetting?: boolean;
  /** A unit in the phase column's name that is no angle we know, such as volts. */
  foreignPhaseUnit?: string;
  /** How many rows were left out because their phase is marked as unknown. */
  dropped: number;
  /** How the files were read, a sentence each. */
  notes: string[];
}
