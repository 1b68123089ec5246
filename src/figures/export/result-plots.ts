/** The plots that a result alone is enough for, by the names that the command line gives them. */
import type { Frame } from '../../engine/frame.ts';
import { largestMagnitude } from '../../numerics/grid.ts';
import { resized } from '../../numerics/matrix.ts';
import { InputError } from '../../parameters/input-error.ts';
import { photonProbabilities } from '../../quantum/density-matrix.ts';
import { type Palette, scaleFor } from '../colour.ts';
import { cutFigure } from '../cut.ts';
import type { Figure } from '../figure.ts';
import { matrixFigure, matrixPart } from '../matrix.ts';
import { difference, fieldImage, phaseSpaceMap, sharedLimit, WHOLE } from '../phase-space.ts';
import { levelsWorthShowing, photonFigure } from '../photons.ts';
import { traceFigure } from '../posterior.ts';

function needing<Part>(part: Part | undefined, what: string): Part {
  if (part === undefined) throw new InputError(`This plot needs ${what}.`);
  return part;
}

const MATRIX = 'a density matrix, which the kernel method does not give';
const referenceOf = (frame: Frame) => needing(frame.reference, 'a target state');

function map(
  { grid }: Frame,
  field: Float64Array,
  palette: Palette,
  label: string,
  largest?: number,
): Figure {
  const scale = scaleFor(palette, largest ?? largestMagnitude(field));
  return phaseSpaceMap(fieldImage(field, grid, scale, label), 'A map of phase space', WHOLE);
}

const wignerMap = (frame: Frame, field: Float64Array) =>
  map(frame, field, 'wigner', 'W', sharedLimit([frame.wigner], frame.reference?.wigner));

const cutAt = (angle: number, label: string) => (frame: Frame) => {
  const figure = cutFigure([{ frame, label: 'estimate', ink: 'estimate' }], angle);
  return { ...figure, x: { ...figure.x, label } };
};

export const resultPlots = {
  wigner: (frame) => wignerMap(frame, frame.wigner),
  target: (frame) => wignerMap(frame, referenceOf(frame).wigner),
  difference: (frame) => map(frame, difference(frame.wigner, referenceOf(frame).wigner), 'error', 'ΔW'),
  uncertainty: (frame) =>
    map(frame, needing(frame.uncertainty, 'a bootstrap or a posterior'), 'amount', 's.d.'),
  'cut-q': cutAt(0, 'q'),
  'cut-p': cutAt(90, 'p'),
  photons: (frame) => photonFigure(needing(frame.photonNumbers, MATRIX), frame.reference),
  rho(frame) {
    const whole = needing(frame.rho, MATRIX);
    const rho = resized(
      whole,
      Math.max(Math.min(levelsWorthShowing(photonProbabilities(whole)), whole.size), 2),
    );
    return matrixFigure(rho, 'polar', scaleFor('phase', largestMagnitude(matrixPart(rho, 'polar'))), 'ρ');
  },
  chains: (frame) => traceFigure(needing(frame.draws?.meanPhotons, 'a Bayesian method'), 'photons'),
} satisfies Record<string, (frame: Frame) => Figure>;

export type PlotName = keyof typeof resultPlots;
