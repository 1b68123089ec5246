import type { ScenePicture } from '../engine/watch/scenes.ts';
import { gammaOf, supportOf, transmission } from '../estimators/linear/filter.ts';
import { radians } from '../numerics/angles.ts';
import { linspace } from '../numerics/grid.ts';
import type { Figure, Mark } from './figure.ts';
import { formatNumber } from '../numerics/format.ts';
import { fieldImage } from './phase-space.ts';

type Fourier = ScenePicture<'fourier'>;

const frequencyAxis = ({ frequencies }: Fourier) => ({
  label: 'frequency t',
  range: [0, frequencies.extent] as const,
});

const cutOffMark = ({ band }: Fourier): Mark => ({
  kind: 'rule',
  x: band.cutOff,
  ink: 'series1',
  label: 'cut-off 1/h',
});

export function planeFigure({ plane, frequencies, band, swept, phi }: Fourier): Figure {
  const { extent } = frequencies;
  const turn = linspace(0, 2 * Math.PI, 121);
  const circle = (t: number) => ({
    x: turn.map((a) => t * Math.cos(a)),
    y: turn.map((a) => t * Math.sin(a)),
  });
  const [u, v] = [extent * Math.cos(radians(phi)), extent * Math.sin(radians(phi))];
  const marks: Mark[] = [
    { kind: 'line', x: [-u, u], y: [-v, v], ink: 'reference', dashed: true },
    { kind: 'line', ...circle(band.cutOff), ink: 'series1' },
  ];
  if (band.window === 'smooth')
    marks.push({ kind: 'line', ...circle(supportOf(band)), ink: 'series1', dashed: true });
  return {
    x: { label: 'u', range: [-extent, extent] },
    y: { label: 'v', range: [-extent, extent] },
    square: true,
    image: fieldImage(plane, frequencies, { palette: 'amount', limit: 1 }, 'the size of the transform'),
    marks,
    summary: `The Fourier transform of W, as the slices from 0° to ${swept.toFixed(0)}° give it. The cut-off is a circle of radius ${formatNumber(band.cutOff)}.`,
  };
}

export function sliceFigure(picture: Fourier): Figure {
  const { t, detected, corrected, noise, exact } = picture.slice;
  const marks: Mark[] = [
    { kind: 'band', x: t, low: new Float64Array(t.length), high: noise, ink: 'faint', label: 'noise' },
    { kind: 'line', x: t, y: detected, ink: 'series2', label: 'as detected' },
    { kind: 'line', x: t, y: corrected, ink: 'estimate', label: 'times the gain' },
  ];
  if (exact) marks.push({ kind: 'line', x: t, y: exact, ink: 'reference', dashed: true, label: 'truth' });
  const drowned = t.find((_, k) => noise[k] > 0.1);
  return {
    x: frequencyAxis(picture),
    y: { label: 'size', range: [0, 1.1] },
    marks: [...marks, { ...cutOffMark(picture), label: undefined }],
    summary: `The slice at ${picture.phi.toFixed(0)}°, before and after the loss is divided out. Its noise ${drowned === undefined ? 'stays below 0.1' : `passes 0.1 at t = ${formatNumber(drowned, 2)}`}.`,
  };
}

export const noiseGain = (t: number, eta: number) => Math.exp(gammaOf(eta) * t * t);

export function gainFigure(picture: Fourier, eta: number): Figure {
  const { band, frequencies } = picture;
  const t = linspace(0, frequencies.extent, 401);
  const floor = 0.5;
  const gain = t.map((at) => Math.min(noiseGain(at, eta), 1e9));
  const kept = gain.map((value, i) => Math.max(value * transmission(band, t[i]), floor));
  return {
    x: frequencyAxis(picture),
    y: { label: 'gain', range: [floor, 2000], logarithmic: true },
    marks: [
      { kind: 'band', x: t, low: t.map(() => floor), high: kept, ink: 'estimate', label: 'kept' },
      {
        kind: 'line',
        x: t,
        y: gain,
        ink: 'estimate',
        label: `exp(γ\u200at²), γ = ${formatNumber(gammaOf(eta), 2)}`,
      },
      cutOffMark(picture),
    ],
    summary: `Undoing the loss multiplies signal and noise alike by exp(γt²), which is ${formatNumber(noiseGain(band.cutOff, eta))} at the cut-off.`,
  };
}
