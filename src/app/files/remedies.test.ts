import { expect, test } from 'vitest';
import { inDialogWords } from './remedies.ts';

test('advice is tied to the dialog’s controls, and a file’s name is no advice', () => {
  expect(inDialogWords('Set scan, or phase-averaged.')).toBe(
    'Set scan, or phase-averaged. Here, use “Phases from”.',
  );
  expect(inDialogWords('To go on, set accept-faults.')).toBe('To go on, turn on “Accept faults”.');
  expect(inDialogWords('scan layout.csv is empty.')).toBe('scan layout.csv is empty.');
});
