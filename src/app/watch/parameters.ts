import { choiceParameter, flagParameter, numberParameter } from '../../parameters/parameter.ts';

export const watchViewParameters = {
  scene: choiceParameter({
    label: 'Scene',
    help: 'The step of the measurement that is shown.',
    choices: {
      readings: 'Readings',
      shadow: 'Shadows',
      projection: 'Back-projection',
      fourier: 'Fourier view',
    },
    default: 'readings',
  }),
  arrived: numberParameter({
    label: 'Readings so far',
    help: 'How many of the readings have arrived.',
    min: 1,
    max: 2e7,
    integer: true,
    default: 2e7,
  }),
  ray: numberParameter({
    label: 'Ray x',
    help: 'Where the plotted ray crosses the measured axis.',
    min: -25,
    max: 25,
    default: 0,
  }),
  swept: numberParameter({
    label: 'Phases swept',
    help: 'Phases below this are in the sum.',
    min: 1,
    max: 180,
    unit: '°',
    default: 180,
    slider: { step: 1 },
  }),
  angles: numberParameter({
    label: 'Angles',
    help: 'How many shadows are used.',
    min: 1,
    max: 180,
    integer: true,
    default: 36,
    slider: { logarithmic: true },
  }),
  filtered: flagParameter({ label: 'Filter', help: 'Off smears each shadow as it is.', default: true }),
  playing: flagParameter({ label: 'Playing', help: 'The scene runs by itself.', default: false }),
};
