import { numberParameter, type ValuesOf } from '../parameters/parameter.ts';

export const simulationParameters = {
  eta: numberParameter({
    label: 'Detector efficiency η',
    help: 'The share of the light that is detected.',
    min: 0.1,
    max: 1,
    default: 0.9,
    slider: { step: 0.005 },
  }),
  n: numberParameter({
    label: 'Readings n',
    help: 'How many times the state is measured.',
    min: 1,
    max: 1e7,
    integer: true,
    default: 500_000,
    slider: { logarithmic: true, min: 100 },
  }),
  seed: numberParameter({
    label: 'Seed',
    help: 'The same seed gives the same readings.',
    min: 0,
    max: 2 ** 32 - 1,
    integer: true,
    default: 1,
    slider: { min: 1, max: 100 },
    advanced: true,
  }),
  phaseCount: numberParameter({
    label: 'Fixed phases K',
    help: 'Measure only at the K phases kπ/K. With 0 the phase is uniform.',
    min: 0,
    max: 1000,
    integer: true,
    default: 0,
    slider: { max: 64 },
    advanced: true,
  }),
};

export type Simulation = ValuesOf<typeof simulationParameters>;
