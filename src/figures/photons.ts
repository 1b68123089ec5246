import type { Frame } from '../engine/frame.ts';
import { photonProbabilities } from '../quantum/density-matrix.ts';
import type { Measured } from '../quantum/observable.ts';
import { type Figure, type Mark, rangeAround, type Values } from './figure.ts';
import { formatNumber } from '../numerics/format.ts';

/** A probability too small to see. */
const UNSEEN = 2e-3;

/** How many levels it takes to show all that can be seen of these photon numbers. */
export function levelsWorthShowing(...distributions: Values[]): number {
  const last = distributions.map((p) => Array.from(p).findLastIndex((value) => Math.abs(value) > UNSEEN));
  return Math.max(...last, 2) + 2;
}

export function photonFigure(estimated: Measured[] = [], reference: Frame['reference']): Figure {
  const truth = reference ? photonProbabilities(reference.rho) : [];
  const levels = levelsWorthShowing(
    estimated.map(({ value }) => value),
    truth,
  );
  const shown = estimated.slice(0, levels);
  const numbers = (count: number) => Array.from({ length: Math.min(count, levels) }, (_, n) => n);
  const x = numbers(shown.length);
  const y = shown.map(({ value }) => value);
  const [low, high] = [0, 1].map((end) => shown.map(({ interval }) => interval?.[end] ?? NaN));

  const marks: Mark[] = [];
  if (shown.length > 0) marks.push({ kind: 'bars', x, y, width: 0.72, ink: 'estimate', label: 'estimate' });
  if (low.some(Number.isFinite))
    marks.push({ kind: 'whiskers', x, low, high, ink: 'reference', label: '95%' });
  if (reference)
    marks.push({
      kind: 'points',
      x: numbers(truth.length),
      y: truth,
      ink: 'reference',
      label: reference.kind,
    });
  const described = shown.length > 0 ? y : Array.from(truth);
  const likeliest = described.indexOf(Math.max(...described));
  return {
    x: { label: 'photons', range: [-0.7, levels - 0.3], integer: true },
    y: { label: 'probability', range: rangeAround([0], y, low, high, truth) },
    marks,
    summary: `Photon numbers up to ${levels - 1}. The likeliest is ${likeliest}, with probability ${formatNumber(described[likeliest])}.`,
  };
}
