// One atom and a pair with the same sum and the same centre, which differ only at second order in the pair's gap.
import type { Random } from '../../../numerics/random.ts';
import { type CoherentTerm, turned } from './atoms.ts';

/** The spreads of each part of the gap α₁ − α₂, and of the first atom's complex share about a half. */
export const GAP_SPREAD = 0.5;
const SHARE_SPREAD = 0.35;

export interface Splitting {
  whole: CoherentTerm;
  pair: [CoherentTerm, CoherentTerm];
  /** The log of the Jacobian from the whole to the pair, over the density with which `split` draws the gap and share. */
  logRatio: number;
}

type Point = Pick<CoherentTerm, 'x' | 'y'>;

export const squaredGap = (a: Point, b: Point) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2;

export function split(whole: CoherentTerm, random: Random): Splitting {
  const [u, v] = [0.5 + SHARE_SPREAD * random.normal(), SHARE_SPREAD * random.normal()];
  const [dx, dy] = [GAP_SPREAD * random.normal(), GAP_SPREAD * random.normal()];
  const second = { x: whole.x - u * dx + v * dy, y: whole.y - u * dy - v * dx };
  const first = { x: second.x + dx, y: second.y + dy };
  const middle = middleOf(first, second);
  const sum = seenFrom(middle, whole, 1);
  const [re, im] = [u * sum.re - v * sum.im, u * sum.im + v * sum.re];
  const pair: Splitting['pair'] = [
    seenFrom(middle, { re, im, x: first.x, y: first.y }, -1),
    seenFrom(middle, { re: sum.re - re, im: sum.im - im, x: second.x, y: second.y }, -1),
  ];
  return splitting(whole, pair, u, v);
}

export function merged(pair: Splitting['pair']): Splitting {
  const middle = middleOf(...pair);
  const [first, second] = pair.map((atom) => seenFrom(middle, atom, 1));
  const [re, im] = [first.re + second.re, first.im + second.im];
  const u = (first.re * re + first.im * im) / (re * re + im * im);
  const v = (first.im * re - first.re * im) / (re * re + im * im);
  const [dx, dy] = [first.x - second.x, first.y - second.y];
  const sum = { re, im, x: second.x + u * dx - v * dy, y: second.y + u * dy + v * dx };
  return splitting(seenFrom(middle, sum, -1), pair, u, v);
}

const middleOf = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** The coefficient times the overlap ⟨middle|α⟩ or, if `power` is −1, over it. */
const seenFrom = (middle: Point, atom: CoherentTerm, power: 1 | -1) =>
  turned(
    atom,
    Math.exp((-power * squaredGap(middle, atom)) / 2),
    power * (middle.x * atom.y - middle.y * atom.x),
  );

function splitting(whole: CoherentTerm, pair: Splitting['pair'], u: number, v: number): Splitting {
  const gap = squaredGap(...pair);
  const logJacobian =
    Math.log(whole.re ** 2 + whole.im ** 2) - 2 * squaredGap(middleOf(...pair), whole) + gap / 2;
  const exponent = gap / GAP_SPREAD ** 2 + ((u - 0.5) ** 2 + v * v) / SHARE_SPREAD ** 2;
  const logDensity = -exponent / 2 - 2 * Math.log(2 * Math.PI * GAP_SPREAD * SHARE_SPREAD);
  return { whole, pair, logRatio: logJacobian - logDensity };
}
