import { numberParameter } from '../parameters/parameter.ts';

export const MAX_LEVELS = 100;

export const levels = numberParameter({
  label: 'Fock levels',
  help: 'Photon numbers from 0 to one less than this are kept.',
  min: 1,
  max: MAX_LEVELS,
  integer: true,
  words: { auto: 'Automatic' },
  default: 'auto',
  advanced: true,
});

export const rank = numberParameter({
  label: 'Rank',
  help: 'How many pure states may be mixed. Rank 1 assumes a pure state.',
  min: 1,
  max: MAX_LEVELS,
  integer: true,
  words: { auto: 'Mixed' },
  default: 'auto',
  slider: { max: 12 },
  advanced: true,
});
