import { InputError } from '../../parameters/input-error.ts';
import { flagParameter, numberParameter, textParameter } from '../../parameters/parameter.ts';

export const MAX_STEPS = 200;
export const MAX_CHOICES = 6;
/** Characters of a packed sequence. Every browser keeps an address of this length. */
export const MAX_PACKED = 60_000;

const text = (label: string, help: string) =>
  textParameter({ label, help, default: '' }, (given) => {
    if (given.length <= MAX_PACKED) return given;
    throw new InputError(`Its ${label.toLowerCase()} is over the limit of ${MAX_PACKED} characters.`);
  });

const whole = (label: string, help: string, min: number, max: number, first: number) =>
  numberParameter({ label, help, min, max, integer: true, default: first });

export const lessonViewParameters = {
  lesson: text('Lesson', 'The open lesson.'),
  sequence: text('Sequence', 'The open sequence, packed.'),
  draft: text('Draft', 'The sequence being edited.'),
  step: whole('Step', 'The step shown.', 1, MAX_STEPS, 1),
  guess: whole('Guess', 'The choice made: 0 before, −1 if skipped.', -1, MAX_CHOICES, 0),
  present: flagParameter({ label: 'Present', help: 'Large type.', default: false }),
  sidebar: flagParameter({ label: 'All settings', help: 'Beside a lesson or a talk.', default: false }),
};
