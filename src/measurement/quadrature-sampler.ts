/**
 * Ideal quadratures at the phases kπ/steps, drawn by inverting their distributions, so that the same random numbers
 * give nearby readings for nearby states. The density is linear between knots. Its values at the knots are sharpened
 * to cancel the blur of that interpolation and, if `blended`, of blending neighbouring phases.
 */
import { largestMagnitude, linspace } from '../numerics/grid.ts';
import { rowsOf } from '../numerics/matrix.ts';
import { kernels, scratch } from '../numerics/simd/runtime.ts';
import { sinc } from '../numerics/special.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import { densityHarmonics } from '../quantum/marginal.ts';

// invert.as.ts is written for these.
const KNOTS = 1024;
const GUIDES = 256;

const HALF = KNOTS / 2;
const STRETCH = 1024;
const ROWS_AT_ONCE = 4;

interface TabulatedPhases {
  steps: number;
  blended: boolean;
}

/** Sets the phase index and the uniform number of each reading in a stretch. */
type Chooser = (rows: Int32Array, uniforms: Float64Array, from: number) => void;

/** Fills `readings`. `detect` may change each stretch of draws, which lies in the kernels' memory as its spare room does. */
export function drawQuadratures(
  rho: DensityMatrix,
  phases: TabulatedPhases,
  readings: Float64Array,
  choose: Chooser,
  detect: (draws: Float64Array, spare: Float32Array) => void,
) {
  const reach = Math.sqrt(2 * rho.size + 1) + 3.5;
  const harmonics = rowsOf(densityHarmonics(rho, linspace(-reach, reach, KNOTS).subarray(HALF)), HALF);
  const { cumulative, guides } = tablesOf(harmonics, phases);
  const spacing = (2 * reach) / (KNOTS - 1);
  for (let from = 0; from < readings.length; from += STRETCH) {
    const count = Math.min(STRETCH, readings.length - from);
    const uniforms = new Float64Array(guides.buffer, 0, count);
    const rows = new Int32Array(guides.buffer, 8 * STRETCH, count);
    choose(rows, uniforms, from);
    kernels.invert(0, rows.byteOffset, count, cumulative.byteOffset, guides.byteOffset, -reach, spacing);
    detect(uniforms, new Float32Array(rows.buffer, rows.byteOffset, count));
    readings.set(uniforms, from);
  }
}

/** The tables of `invert`. They lie in the kernels' memory, after room for a few rows of densities or a stretch of draws. */
function tablesOf(harmonics: Float64Array[], phases: TabulatedPhases) {
  const rows = phases.steps + Number(phases.blended);
  const parts = [0, 1].map((parity) => seriesOf(harmonics, parity, phases));
  const count = parts[0].terms.length + parts[1].terms.length;
  // In doubles.
  const lowerAt = ROWS_AT_ONCE * HALF;
  const termsAt = 2 * lowerAt;
  const wavesAt = termsAt + count * HALF;
  const tablesAt = wavesAt + count * ROWS_AT_ONCE;
  const heap = scratch(tablesAt + rows * (HALF + GUIDES / 4) + 1);
  const cumulative = new Float32Array(heap.buffer, 8 * tablesAt, rows * KNOTS);
  const guidesAt = cumulative.byteOffset + cumulative.byteLength;
  const guides = new Uint16Array(heap.buffer, guidesAt, rows * GUIDES + 1).fill(0);

  parts.flatMap(({ terms }) => terms).forEach((term, i) => heap.set(term, termsAt + i * HALF));
  for (let first = 0; first < rows; first += ROWS_AT_ONCE) {
    parts.forEach(({ terms, wavesFrom }, parity) => {
      const at = termsAt + parity * parts[0].terms.length * HALF;
      heap.set(wavesFrom(first), wavesAt);
      kernels.multiply(8 * wavesAt, 8 * at, 8 * parity * lowerAt, ROWS_AT_ONCE, terms.length, HALF);
    });
    // Odd harmonics change sign with x.
    kernels.butterfly(0, 8 * lowerAt, lowerAt);
    for (let row = first, at = 0; row < Math.min(first + ROWS_AT_ONCE, rows); row++, at += HALF)
      tabulate(heap, lowerAt + at, at, cumulative.subarray(row * KNOTS), guides.subarray(row * GUIDES));
  }
  return { cumulative, guides };
}

/** The even or the odd harmonics above x = 0, of which most states lack many, and their factors in a few rows. */
function seriesOf(harmonics: Float64Array[], parity: number, { steps, blended }: TabulatedPhases) {
  const present = [...harmonics.keys()].filter(
    (index) => (index >> 1) % 2 === parity && largestMagnitude(harmonics[index]) > 0,
  );
  const terms = present.map((index) =>
    sharpened(harmonics[index], parity, blended ? sinc(((index >> 1) * Math.PI) / (2 * steps)) ** -2 : 1),
  );
  const waves = new Float64Array(ROWS_AT_ONCE * present.length);
  function wavesFrom(first: number) {
    for (let row = first, at = 0; at < waves.length; row++) {
      for (const index of present)
        waves[at++] = (index % 2 ? Math.sin : Math.cos)(((index >> 1) * row * Math.PI) / steps);
    }
    return waves;
  }
  return { terms, wavesFrom };
}

/** In place. */
function sharpened(term: Float64Array, parity: number, gain: number): Float64Array {
  for (let i = 0, before = parity ? -term[0] : term[0]; i < HALF - 1; i++) {
    const here = term[i];
    term[i] = gain * (14 * here - before - term[i + 1]);
    before = here;
  }
  return term.fill(0, -1);
}

const NEARLY_ONE = 1 - 2 ** -40;
const twicePositive = (value: number) => value + Math.abs(value);
const below = new Float64Array(KNOTS);

/** From the density's two halves, each running outwards. No loop has a branch, since the processor could not foresee it. */
function tabulate(
  halves: Float64Array,
  lowerAt: number,
  upperAt: number,
  cumulative: Float32Array,
  guides: Uint16Array,
) {
  let total = 0;
  for (let i = 0; i < HALF; i++) below[i] = total += twicePositive(halves[lowerAt + HALF - 1 - i]);
  for (let i = 0; i < HALF; i++) below[HALF + i] = total += twicePositive(halves[upperAt + i]);
  const scale = 1 / total;
  for (let i = 0; i < KNOTS; i += 4) {
    const above = Math.fround(below[i + 3] * scale);
    cumulative[i] = below[i] * scale;
    cumulative[i + 1] = below[i + 1] * scale;
    cumulative[i + 2] = below[i + 2] * scale;
    cumulative[i + 3] = above;
    guides[(above * GUIDES + NEARLY_ONE) | 0] = i + 4;
  }
  // Each guide is the last mark at or before it. The one past the end is the next row's.
  guides[GUIDES] = 0;
  for (let g = 0, knot = 0; g < GUIDES; g++) {
    const marked = guides[g];
    guides[g] = knot = marked | (knot & ((marked - 1) >> 31));
  }
}
