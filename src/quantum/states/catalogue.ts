import { radians } from '../../numerics/angles.ts';
import { type NumberParameter, numberParameter } from '../../parameters/parameter.ts';
import type { Ket } from '../density-matrix.ts';
import {
  catKet,
  gaussianKet,
  gkpKet,
  ketFrom,
  lessOnePhoton,
  plusOnePhoton,
  WORKING_LEVELS,
} from './kets.ts';

export interface StateEntry<Key extends string = string> {
  label: string;
  explanation: string;
  parameters: Record<Key, NumberParameter>;
  /** The values meant when a spec gives none of the state's own keys, if not the defaults. */
  bare?: Record<string, number>;
  /** A pure state, or the weights of a mixture of photon numbers. Neither need be normalised. */
  build(values: Record<Key, number>): Ket | Float64Array;
  /** Far out, the spectrum of W falls as exp(−βt²) in its slowest direction. This is β, where it is not the vacuum's. */
  beta?(values: Record<Key, number>): number;
}

export const VACUUM_BETA = 1 / 4;

const squeezedBeta = ({ db }: { db: number }) => VACUUM_BETA * 10 ** (-db / 10);

const defineState = <Key extends string>(entry: StateEntry<Key>): StateEntry => entry;

const continuous = (label: string, help: string, [min, max]: [number, number], value: number, step = 0.05) =>
  numberParameter({ label, help, min, max, default: value, slider: { step } });

const whole = (label: string, help: string, [min, max]: [number, number], value: number) =>
  numberParameter({ label, help, min, max, default: value, integer: true });

const angle = (label: string, help: string, min: number, advanced = true) =>
  numberParameter({
    label,
    help,
    min,
    max: 360,
    default: 0,
    unit: '°',
    slider: { step: 1, min: min / 2, max: 180 },
    advanced,
  });

const centre = (reach: number, q: number) => ({
  q: continuous('Position q', 'Moves the state left or right.', [-reach, reach], q),
  p: continuous('Momentum p', 'Moves the state up or down.', [-reach, reach], 0),
});

const squeezing = (db: number, lowest: number) =>
  numberParameter({
    label: 'Squeezing',
    help: 'How far the noise in q falls below the vacuum’s.',
    min: 0,
    max: 10,
    default: db,
    unit: 'dB',
    slider: { step: 0.1, min: lowest },
  });

const SUPERPOSED_LEVELS = 10;
const superposed = Object.fromEntries(
  Array.from({ length: SUPERPOSED_LEVELS }, (_, n): [string, NumberParameter][] => [
    [
      `c${n}`,
      numberParameter({
        label: `Amplitude of |${n}⟩`,
        help: 'Only the ratios of the amplitudes matter.',
        min: -1000,
        max: 1000,
        default: 0,
        slider: { step: 0.01, min: 0, max: 1 },
        advanced: n > 2,
      }),
    ],
    [`arg${n}`, angle(`Phase of |${n}⟩`, 'The phase of that amplitude.', -360, n !== 1)],
  ]).flat(),
);

/** Every state, under its name in a spec. */
export const states: Record<string, StateEntry> = {
  vacuum: defineState({
    label: 'Vacuum',
    explanation: 'No light at all, yet every quadrature still has variance ½.',
    parameters: {},
    build: () => gaussianKet(0, 0, 0),
  }),
  fock: defineState({
    label: 'Fock',
    explanation: 'An exact number of photons and no phase: rings of alternating sign.',
    parameters: { n: whole('Photons', 'Each photon adds a ring.', [0, 40], 1) },
    build: ({ n }) => ketFrom((level) => [level === n ? 1 : 0, 0]),
  }),
  coherent: defineState({
    label: 'Coherent',
    explanation: 'Laser light: the vacuum, moved away from the origin.',
    parameters: centre(10, 3),
    build: ({ q, p }) => gaussianKet(0, q, p),
  }),
  squeezed: defineState({
    label: 'Squeezed',
    explanation: 'Quieter than the vacuum in q, and noisier in p to pay for it.',
    parameters: { db: squeezing(6, 0), ...centre(4, 0) },
    build: ({ db, q, p }) => gaussianKet(db, q, p),
    beta: squeezedBeta,
  }),
  thermal: defineState({
    label: 'Thermal',
    explanation: 'The light of a hot body: a broad, mixed Gaussian.',
    parameters: { nbar: continuous('Mean photons', 'Hotter light is broader.', [0, 6], 1) },
    build: ({ nbar }) => new Float64Array(WORKING_LEVELS).map((_, n) => (nbar / (1 + nbar)) ** n),
    beta: ({ nbar }) => VACUUM_BETA * (2 * nbar + 1),
  }),
  cat: defineState({
    label: 'Cat',
    explanation: 'Coherent states in superposition. The fringes between them are the quantum part.',
    parameters: {
      q0: continuous('Size q₀', 'A larger cat has finer, more fragile fringes.', [0, 7], 3),
      phase: angle('Relative phase', '0° makes an even cat and 180° an odd one.', -360),
      legs: { ...whole('Legs', 'How many coherent states stand on the circle.', [2, 6], 2), advanced: true },
    },
    build: ({ q0, phase, legs }) => catKet(q0, radians(phase), legs),
  }),
  kitten: defineState({
    label: 'Kitten',
    explanation: 'Squeezed vacuum less one photon: how labs make a small odd cat.',
    parameters: { db: squeezing(4, 0.1) },
    build: ({ db }) => lessOnePhoton(gaussianKet(db, 0, 0)),
    beta: squeezedBeta,
  }),
  'photon-added': defineState({
    label: 'Photon-added',
    explanation: 'A coherent state plus one photon: between a single photon and laser light.',
    parameters: centre(5, 1),
    build: ({ q, p }) => plusOnePhoton(gaussianKet(0, q, p)),
  }),
  gkp: defineState({
    label: 'GKP',
    explanation: 'A grid of peaks that protects a qubit against small shifts.',
    parameters: {
      delta: continuous('Peak width Δ', 'Narrower peaks make a wider grid.', [0.3, 0.7], 0.4, 0.01),
      logical: whole('Logical value', 'Which of the qubit’s two states.', [0, 1], 0),
    },
    build: ({ delta, logical }) => gkpKet(delta, logical),
    beta: ({ delta }) => VACUUM_BETA * Math.tanh(delta ** 2),
  }),
  superposition: defineState({
    label: 'Superposition',
    explanation: 'Any pure state of up to nine photons.',
    parameters: superposed,
    bare: { c0: 1, c1: 1 },
    build: (values) =>
      ketFrom((n) => {
        const [size, phase] = n < SUPERPOSED_LEVELS ? [values[`c${n}`], radians(values[`arg${n}`])] : [0, 0];
        return [size * Math.cos(phase), size * Math.sin(phase)];
      }),
  }),
};

/** Keys that every state takes. They change the state itself, before the detector. */
export const modifiers = {
  rotate: angle('Rotation', 'Turns the state counter-clockwise.', -360),
  dephasing: angle('Dephasing', 'The r.m.s. jitter of the state’s phase.', 0),
  loss: {
    ...continuous('Loss', 'The share of light lost before the detector.', [0, 1], 0, 0.01),
    advanced: true,
  },
};
