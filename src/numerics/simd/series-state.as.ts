// From the Fock series' kets through the imperfections to the likelihood, and the gradient back.
import { overlapOn, weighRho } from './series-cells.as';
import { Layout, Results, STRAY } from './series-layout.as';
import { all, exponential, minusTimes, plus, plusTimes, times, total } from './singles.as';

/** Transitions whose amplitudes are all below this are left out. Their weight is its square. */
const NEGLIGIBLE: f32 = 3e-4;

/** Writes Σ aa† over all columns but the stray light. */
function emit(at: Layout, columns: usize): void {
  const pitch = at.pitch;
  const last = at.kets + 2 * pitch * columns;
  for (let d: usize = 0; d < at.levels; d++) {
    const shift = d << 2;
    const row = at.emitted + 2 * d * pitch;
    for (let k: usize = 0, end = (at.levels - d) << 2; k < end; k += 16) {
      let re = all(0);
      let im = re;
      for (let ket = at.kets + k, step = 4 * pitch; ket < last; ket += step, step = 2 * pitch) {
        const lowRe = v128.load(ket);
        const lowIm = v128.load(ket + pitch);
        const highRe = v128.load(ket + shift);
        const highIm = v128.load(ket + shift + pitch);
        re = plus(re, plusTimes(times(highRe, lowRe), highIm, lowIm));
        im = plus(im, minusTimes(times(highIm, lowRe), highRe, lowIm));
      }
      v128.store(row + k, re);
      v128.store(row + k + pitch, im);
    }
  }
}

/** The adjoint of `emit`, for one column. */
function absorb(at: Layout, slope: usize, column: usize): void {
  const pitch = at.pitch;
  const size = at.levels << 2;
  for (let j: usize = 0; j < at.line; j += 16) {
    const ket = at.kets + 2 * pitch * column + j;
    let re = all(0);
    let im = re;
    for (let d: usize = 0, row = slope + j, end = min(j + 16, size); d < end; d += 4, row += 2 * pitch - 4) {
      const ketRe = v128.load(ket - d);
      const ketIm = v128.load(ket - d + pitch);
      re = plus(re, minusTimes(times(v128.load(row), ketRe), v128.load(row + pitch), ketIm));
      im = plus(im, plusTimes(times(v128.load(row), ketIm), v128.load(row + pitch), ketRe));
    }
    for (let d: usize = 0, row = slope + j; j + d < size; d += 4, row += 2 * pitch) {
      const ketRe = v128.load(ket + d);
      const ketIm = v128.load(ket + d + pitch);
      re = plus(re, plusTimes(times(v128.load(row), ketRe), v128.load(row + pitch), ketIm));
      im = plus(im, minusTimes(times(v128.load(row), ketIm), v128.load(row + pitch), ketRe));
    }
    v128.store(at.byKet + 2 * pitch * column + j, re);
    v128.store(at.byKet + 2 * pitch * column + j + pitch, im);
  }
}

/** Line l gets the amplitudes for j + l photons to leave j. Returns how many lines matter. */
function writeAmplitudes(at: Layout, amplitudes: usize, strength: f32, lostShare: f32): usize {
  const pitch = at.pitch;
  for (let j: usize = 0; j < at.line; j += 16) {
    const kept = exponential(times(v128.load(at.numbers + j), all(-strength / 2)));
    v128.store(amplitudes + j, times(kept, v128.load(at.ones + j)));
  }
  const lostRoot = all(sqrt(lostShare));
  let lost: usize = 1;
  for (; lost < at.levels; lost++) {
    let largest = all(0);
    for (let j = lost * pitch, end = j + ((at.levels - lost) << 2); j < end; j += 16) {
      const next = times(times(v128.load(amplitudes + j - pitch), lostRoot), v128.load(at.binomialSteps + j));
      v128.store(amplitudes + j, next);
      largest = f32x4.pmax(largest, next);
    }
    if (!v128.any_true(f32x4.gt(largest, all(NEGLIGIBLE)))) break;
  }
  return lost;
}

/** Loss or, if `raise`, its adjoint, which is an amplifier up to a constant factor. */
function shift(at: Layout, from: usize, to: usize, amplitudes: usize, lines: usize, raise: bool): void {
  const pitch = at.pitch;
  const sourceStep = raise ? <usize>-4 : 4;
  const amplitudeStep = raise ? pitch - 4 : pitch;
  for (let d: usize = 0; d < at.levels; d++) {
    const length = at.levels - d;
    const row = 2 * d * pitch;
    for (let k: usize = 0; k < length; k += 4) {
      let re = all(0);
      let im = re;
      let source = from + row + (k << 2);
      let amplitude = amplitudes + (k << 2);
      for (let left = min(lines, raise ? min(k + 4, length) : length - k); left > 0; left--) {
        const weight = times(v128.load(amplitude), v128.load(amplitude + (d << 2)));
        re = plusTimes(re, weight, v128.load(source));
        im = plusTimes(im, weight, v128.load(source + pitch));
        source += sourceStep;
        amplitude += amplitudeStep;
      }
      v128.store(to + row + (k << 2), re);
      v128.store(to + row + (k << 2) + pitch, im);
    }
  }
}

/** The overlap of `operator` with ℒρ = aρa† − (a†aρ + ρa†a)/2, the generator of loss. */
function decayRate(at: Layout, operator: usize, rho: usize): f32 {
  const pitch = at.pitch;
  let sum = all(0);
  for (let d: usize = 0; d < at.levels; d++) {
    const half = all(<f32>d / 2);
    for (let k: usize = 0, i = 2 * d * pitch, end = (at.levels - d) << 2; k < end; k += 16, i += 16) {
      const re = v128.load(operator + i);
      const im = v128.load(operator + i + pitch);
      const leaving = plusTimes(times(re, v128.load(rho + i)), im, v128.load(rho + i + pitch));
      const arriving = plusTimes(times(re, v128.load(rho + i, 4)), im, v128.load(rho + i + pitch, 4));
      const rate = times(v128.load(at.roots + k), v128.load(at.roots + k + (d << 2)));
      sum = plus(sum, minusTimes(times(rate, arriving), plus(v128.load(at.numbers + k), half), leaving));
    }
  }
  return total(sum);
}

/** Multiplies diagonal d by scale × coherence^(d²). */
function dephase(at: Layout, from: usize, to: usize, scale: f32, coherence: f32): void {
  const pitch = at.pitch;
  for (let d: usize = 0, step = coherence; d < at.levels; d++, step *= coherence * coherence) {
    for (let k = 2 * d * pitch, end = k + ((at.levels - d) << 2); k < end; k += 16) {
      v128.store(to + k, times(all(scale), v128.load(from + k)));
      v128.store(to + k + pitch, times(all(scale), v128.load(from + k + pitch)));
    }
    scale = scale < 1e-10 ? 0 : scale * step;
  }
}

function traceOf(at: Layout, matrix: usize): f32 {
  let sum = all(0);
  for (let j: usize = 0; j < at.line; j += 16) sum = plus(sum, v128.load(matrix + j));
  return total(sum);
}

function addToDiagonal(at: Layout, matrix: usize, amount: f32): void {
  for (let j: usize = 0; j < at.line; j += 16)
    v128.store(matrix + j, plusTimes(v128.load(matrix + j), all(amount), v128.load(at.ones + j)));
}

function strayAt(at: Layout, j: usize): v128 {
  const re = v128.load(at.kets + 2 * STRAY * at.pitch + j);
  const im = v128.load(at.kets + (2 * STRAY + 1) * at.pitch + j);
  return plusTimes(times(re, re), im, im);
}

/**
 * log L of the first `columns`, if `valued`. If `sloped`, writes its gradient in them and in each strength that is
 * not 0. A strength's share is 1 − exp(−strength).
 */
export function weighSeries(
  at: Layout,
  columns: usize,
  loss: f32,
  lostShare: f32,
  gain: f32,
  gainedShare: f32,
  coherence: f32,
  valued: bool,
  sloped: bool,
): f64 {
  const lossLines = loss ? writeAmplitudes(at, at.lossAmplitudes, loss, lostShare) : 0;
  const gainLines = gain ? writeAmplitudes(at, at.gainAmplitudes, gain, gainedShare) : 0;
  const lossy = loss ? at.lossy : at.emitted;
  const gained = gain ? at.gained : lossy;
  emit(at, columns);
  if (loss) shift(at, at.emitted, lossy, at.lossAmplitudes, lossLines, false);
  if (gain) shift(at, lossy, gained, at.gainAmplitudes, gainLines, true);
  // What the gain lifts past the levels is made up for, or stray light alone could pose as the whole state.
  const own = traceOf(at, lossy);
  const kept = traceOf(at, gained);
  const fade = own / kept;
  const strayLine = columns > STRAY ? at.line : 0;
  let strayWeights = all(0);
  for (let j: usize = 0; j < strayLine; j += 16) strayWeights = plus(strayWeights, strayAt(at, j));
  const scale: f32 = 1 / (own + total(strayWeights));
  dephase(at, gained, at.rho, scale * fade, coherence);
  for (let j: usize = 0; j < strayLine; j += 16)
    v128.store(at.rho + j, plusTimes(v128.load(at.rho + j), all(scale), strayAt(at, j)));

  // The slope is that of log L − n tr ρ, which already allows for the normalisation.
  const value = weighRho(at, valued, sloped);
  if (!sloped) return value;
  for (let j: usize = 0; j < strayLine; j += 16) {
    const twice = times(all(2 * scale), v128.load(at.slope + j));
    for (let i = 2 * STRAY * at.pitch + j, end = i + 2 * at.pitch; i < end; i += at.pitch)
      v128.store(at.byKet + i, times(twice, v128.load(at.kets + i)));
  }
  dephase(at, at.slope, at.slope, scale * fade, coherence);
  let overlap = all(0);
  let byJitter = overlap;
  for (let d: usize = 0; (gain || coherence < 1) && d < at.levels; d++) {
    const part = overlapOn(at, d, at.slope, gained);
    overlap = plus(overlap, part);
    byJitter = minusTimes(byJitter, all(<f32>(d * d) / 2), part);
  }
  const beforeGain = gain ? at.beforeGain : at.slope;
  const beforeLoss = loss ? at.beforeLoss : beforeGain;
  if (gain) {
    addToDiagonal(at, at.slope, -total(overlap) / kept);
    shift(at, at.slope, beforeGain, at.gainAmplitudes, gainLines, false);
    addToDiagonal(at, beforeGain, total(overlap) / own);
  }
  if (loss) shift(at, beforeGain, beforeLoss, at.lossAmplitudes, lossLines, true);
  const results = changetype<Results>(at.results);
  results.byJitter = total(byJitter);
  results.byGain = gain ? decayRate(at, gained, at.slope) : 0;
  results.byLoss = loss ? decayRate(at, beforeGain, lossy) : 0;
  for (let column: usize = 0; column < columns; column++) if (column != STRAY) absorb(at, beforeLoss, column);
  return value;
}
