/**
 * Sizes and addresses for the Fock series' kernels, in the order that estimators/bayes/fock/image.ts writes them.
 *
 * A line holds a number for each level, in `line` bytes. Lines lie `pitch` bytes apart, and zeros fill the gaps, so
 * a vector may reach three places past either end. A ket is two lines, re and im. A Hermitian matrix is a pair of
 * lines for each of its lower diagonals.
 */
@unmanaged
export class Layout {
  levels: usize;
  line: usize;
  pitch: usize;
  /** Of four bins each. */
  groups: usize;

  /** Lines of j, of 1, of √(j + 1) and of the envelope's abscissa, each 0 past the levels. */
  numbers: usize;
  ones: usize;
  roots: usize;
  offsets: usize;
  /** Line l holds √((j + l)/l). */
  binomialSteps: usize;
  table: usize;
  blockCounts: usize;
  blockWaves: usize;
  counts: usize;
  unseen: usize;

  /** What the caller writes and reads. */
  envelopes: usize;
  columns: usize;
  results: usize;
  /** The position comes in here as doubles, and the gradient goes out. */
  doubles: usize;
  scales: usize;

  position: usize;
  gradient: usize;
  shares: usize;
  growths: usize;
  byShare: usize;
  slack: usize;
  kets: usize;
  byKet: usize;
  lossAmplitudes: usize;
  gainAmplitudes: usize;
  emitted: usize;
  lossy: usize;
  gained: usize;
  rho: usize;
  slope: usize;
  beforeGain: usize;
  beforeLoss: usize;
  harmonics: usize;
  byHarmonic: usize;
  expected: usize;
  bySum: usize;
}

@unmanaged
export class Results {
  trace: f32;
  sourceWeight: f32;
  sourceParity: f32;
  byLoss: f32;
  byGain: f32;
  byJitter: f32;
  byTilt: f32;
}

/** The source is column 0, and the admixtures follow this one. */
export const STRAY: usize = 1;
