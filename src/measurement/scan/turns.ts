/**
 * A sweep that turns back at the top or bottom of a fringe leaves the fringes just as if it had gone on, but from there
 * it sees the state's mirror image. In any one state the m-th moment of the readings has harmonics of the phase up to
 * the m-th, odd or even as m is, so the turns are those with which such curves fit best. A cat's interference is weighed as well.
 */
import { dot } from '../../numerics/lbfgs.ts';
import { spreadOf } from '../calibration/spread.ts';
import { interferencesOf } from './interference.ts';
import { combination, weightedFit } from '../vectors.ts';

const HIGHEST_MOMENT = 4;
const SMALLEST_BLOCK = 8;
const BLOCKS_A_HALF_FRINGE = 24;
const FEWEST_BLOCKS = 512;
const MOST_BLOCKS = 8192;
/** In the units of χ²: what each turn must gain, and what having any must gain besides. */
const TURN_PRICE = 10;
const ENTRY_PRICE = 20;
/** Those prices suit the moments' many coefficients. Interference has one, so chance gives it less and it counts more. */
const INTERFERENCE_WEIGHT = 2;
/** In standard errors: about the faintest interference that can show a turn. */
const FAINT_INTERFERENCE = 7;

/** The phases that give the same fringes as θ are θ, −θ, θ + π and π − θ. Two mirrors combine by exclusive or. */
export const MIRRORS = [0, 1, 2, 3];
export const mirrored = (angle: number, mirror: number) =>
  (mirror & 1 ? -angle : angle) + (mirror & 2 ? Math.PI : 0);

const wavesOf = (angles: Float64Array, harmonics: number) => [
  angles.map(() => 1),
  ...Array.from({ length: harmonics }, (_, k) =>
    [Math.cos, Math.sin].map((wave) => angles.map((angle) => wave((k + 1) * angle))),
  ).flat(),
];

/** The mean in each block of the readings' Hermite polynomials, whose noise is independent. */
function momentsOf(scores: Float64Array, edges: number[]): Float64Array[] {
  const moments = Array.from({ length: HIGHEST_MOMENT }, () => new Float64Array(edges.length - 1));
  for (let block = 0; block + 1 < edges.length; block++) {
    const share = 1 / (edges[block + 1] - edges[block]);
    for (let i = edges[block]; i < edges[block + 1]; i++) {
      let below = 1;
      let here = scores[i];
      for (let m = 0; m < HIGHEST_MOMENT; m++) {
        moments[m][block] += share * here;
        const above = scores[i] * here - (m + 1) * below;
        below = here;
        here = above;
      }
    }
  }
  return moments;
}

/** The readings with mean 0 and variance 1, less a fringe in their mean that no mirror would change. */
function scoresOf(phase: Float64Array, readings: Float64Array, harmonic: number): Float64Array {
  const centred = (values: Float64Array) => {
    const { mean } = spreadOf(values);
    for (let i = 0; i < values.length; i++) values[i] -= mean;
    return values;
  };
  const scores = centred(readings.slice());
  if (harmonic === 1) {
    const fringe = centred(phase.map(Math.cos));
    const amplitude = dot(scores, fringe) / dot(fringe, fringe);
    for (let i = 0; i < scores.length; i++) scores[i] -= amplitude * fringe[i];
  }
  const deviation = Math.sqrt(spreadOf(scores).variance) || 1;
  return scores.map((score) => score / deviation);
}

/** Viterbi's algorithm. `turns` holds the mirror that a turn before each block would bring, or 0 where none can be. */
function cheapestPath(costs: Float64Array[], turns: number[]): number[] {
  let totals = MIRRORS.map(() => 0);
  const turned = turns.map((turn, block) => {
    const afterTurn = MIRRORS.map((mirror) => totals[mirror ^ turn] + TURN_PRICE);
    const better = MIRRORS.map((mirror) => afterTurn[mirror] < totals[mirror]);
    totals = MIRRORS.map((mirror) => Math.min(totals[mirror], afterTurn[mirror]) + costs[mirror][block]);
    return better;
  });
  const path = turns.map(() => Math.max(totals.indexOf(Math.min(...totals)), 0));
  for (let block = turns.length - 1; block > 0; block--)
    path[block - 1] = path[block] ^ (turned[block][path[block]] ? turns[block] : 0);
  return path;
}

const startsOf = (path: number[]) => path.flatMap((mirror, k) => (k && mirror === path[k - 1] ? [] : [k]));

/** Of all sizes of cat, the one whose fringes add up best along some path: that path, and how the fringes judge any. */
function clearestInterference(
  scores: Float64Array,
  edges: number[],
  angles: Float64Array,
  narrowest: number,
  turns: number[],
) {
  const signs = MIRRORS.map((mirror) => Math.cos(mirrored(narrowest, mirror) - narrowest));
  const fromNarrowest = angles.map((angle) => angle - narrowest);
  return interferencesOf(scores, edges, fromNarrowest)
    .map((sums) => {
      const costsAt = (amplitude: number) =>
        signs.map((sign) => sums.map((sum) => -2 * INTERFERENCE_WEIGHT * amplitude * sign * sum));
      const along = (path: number[]) => {
        const amplitude = sums.reduce((total, sum, k) => total + signs[path[k]] * sum, 0);
        return { price: -INTERFERENCE_WEIGHT * amplitude ** 2, costs: costsAt(amplitude) };
      };
      const path = cheapestPath(costsAt(FAINT_INTERFERENCE), turns);
      return { path, along, price: along(path).price + TURN_PRICE * startsOf(path).length };
    })
    .reduce((a, b) => (b.price < a.price ? b : a));
}

export interface Sweep {
  /** Its readings. */
  from: number;
  to: number;
  mirror: number;
}

/** `phase` rises throughout, and is 0 at the top or bottom of a fringe that has `harmonic` cycles in 2π. */
export function sweepsOf(phase: Float64Array, readings: Float64Array, harmonic: number): Sweep[] {
  const { length } = phase;
  const halfFringeOf = (angle: number) => Math.floor((harmonic * angle) / Math.PI);
  const halves = halfFringeOf(phase[length - 1]) - halfFringeOf(phase[0]) + 1;
  const wanted = Math.max(BLOCKS_A_HALF_FRINGE * halves, FEWEST_BLOCKS);
  const count = Math.min(wanted, Math.floor(length / SMALLEST_BLOCK), MOST_BLOCKS);
  const edges = Array.from({ length: count + 1 }, (_, k) => Math.round((k * length) / count));
  const angles = Float64Array.from({ length: count }, (_, k) => phase[(edges[k] + edges[k + 1]) >> 1]);
  const scores = scoresOf(phase, readings, harmonic);
  const moments = momentsOf(scores, edges);
  // A turn at a multiple of π gives −θ, and one halfway between gives π − θ.
  const turns = Array.from(angles, (angle, k) =>
    k && halfFringeOf(angle) > halfFringeOf(angles[k - 1]) ? (halfFringeOf(angle) % harmonic ? 3 : 1) : 0,
  );
  const waves = MIRRORS.map((mirror) =>
    wavesOf(
      angles.map((angle) => mirrored(angle, mirror)),
      HIGHEST_MOMENT,
    ),
  );
  // If the readings were narrowest anywhere but at 0 or π/2, their variance would show the turns.
  const narrowest = dot(moments[1], waves[0][3]) < 0 ? 0 : Math.PI / 2;
  const interference = clearestInterference(scores, edges, angles, narrowest, turns);

  /** Fits the blocks `from` to `to` along a path. Gives the path's price, and the path that suits those curves best. */
  function fitAlong(path: number[], from = 0, to = count) {
    const columns = waves[0].map((wave, j) => wave.map((_, k) => waves[path[k]][j][k]).subarray(from, to));
    const { costs, price: ofInterference } = interference.along(path);
    const turnCount = startsOf(path).length - 1;
    let price = ofInterference + (turnCount && ENTRY_PRICE + TURN_PRICE * turnCount);
    // The interference was measured along the whole trace, so it cannot speak for a part.
    if (to - from < count) for (const cost of costs) cost.fill(0);
    moments.forEach((values, m) => {
      // A variance that gave the phases is the same in every mirror. All that is left in it is their error.
      if (harmonic === 2 && m === 1) return;
      // Wave 0 is the constant, and waves 2h − 1 and 2h have the harmonic h. The moment is the (m + 1)-th.
      const used = (all: Float64Array[]) =>
        all.slice(0, 2 * m + 3).filter((_, j) => j === 0 || (Math.ceil(j / 2) + m) % 2 === 1);
      const weights = weightedFit(used(columns), values.subarray(from, to));
      const squares = waves.map((own) => {
        const curve = combination(used(own), weights);
        return values.map((value, k) => (value - curve[k]) ** 2);
      });
      let noise = 1e-12;
      for (let k = from; k < to; k++) noise += squares[path[k]][k] / (to - from);
      price += count * Math.log(noise);
      for (const mirror of MIRRORS)
        squares[mirror].forEach((square, k) => (costs[mirror][k] += square / noise));
    });
    return { path, price, next: cheapestPath(costs, turns) };
  }

  // The state's own curves are not known, but a short enough part at either end is a single sweep and shows them.
  const straight = turns.map(() => 0);
  let best = fitAlong(straight);
  const starts = [best.next, interference.path];
  for (let size = count >> 1; size * halves >= harmonic * count && size >= BLOCKS_A_HALF_FRINGE; size >>= 1)
    starts.push(fitAlong(straight, 0, size).next, fitAlong(straight, count - size).next);
  for (const start of starts.filter((path) => startsOf(path).length > 1)) {
    const tried = fitAlong(fitAlong(start).next);
    if (tried.price < best.price) best = tried;
  }
  const { path } = best;
  return startsOf(path).map((k, index, all) => ({
    from: edges[k],
    to: edges[all[index + 1] ?? count],
    mirror: path[k] ^ path[0],
  }));
}
