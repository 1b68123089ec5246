import { choiceParameter } from '../../parameters/parameter.ts';

export const papersViewParameters = {
  figure: choiceParameter({
    label: 'Figure',
    help: 'One of the papers’ figures, or the gallery of them all.',
    choices: {
      gallery: 'All',
      nb1: '1',
      nb2: '2',
      nb3: '3',
      nb4: '4',
      lmp1: '1',
      lmp2: '2',
      lmp3: '3',
      lmp4: '4',
      lmp5: '5',
      lepski: 'Lepski',
    },
    default: 'gallery',
  }),
};
