import { expect, test } from 'vitest';
import { whereToSet } from './remedies.ts';

test('advice is tied to the dialog’s controls, and a file’s name is no advice', () => {
  expect(whereToSet('Set scan if it was swept, or phase-averaged.')).toBe('Here, use “Phases from”.');
  expect(whereToSet('scan layout.csv is empty.')).toBeUndefined();
});
