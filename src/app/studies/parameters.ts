import { choiceParameter } from '../../parameters/parameter.ts';

export const studiesViewParameters = {
  norm: choiceParameter({
    label: 'Measure of error',
    help: 'The largest error, its root integrated square, or that once W is blurred by the detector’s noise.',
    choices: { sup: 'Sup', l2: 'L²', blurred: 'Blurred L²' },
    default: 'sup',
  }),
};
