import { numberParameter, type ValuesOf } from '../../../parameters/parameter.ts';
import { MAX_LEVELS } from '../../parameters.ts';
import { chainParameters } from '../parameters.ts';

export const fockParameters = {
  ...chainParameters,
  admixtures: numberParameter({
    label: 'Admixtures',
    help: 'At most this many other pure states are mixed into the source.',
    min: 0,
    max: MAX_LEVELS,
    integer: true,
    words: { auto: 'Automatic' },
    default: 'auto',
    slider: { max: 16 },
    advanced: true,
  }),
};

export type FockOptions = ValuesOf<typeof fockParameters>;
