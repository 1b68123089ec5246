import { expect, test } from 'vitest';
import { formatCount } from '../../numerics/format.ts';
import { boxText, plainNumber } from './number-text.ts';

test.each([7, 2000, 500_000, 10_000_000])('the count %d can be typed as the page writes it', (count) => {
  for (const text of [formatCount(count), boxText(count, true)])
    expect(Number(plainNumber(text, true))).toBe(count);
});

test.each([
  ['0,8', 0.8],
  [',8', 0.8],
  ['0,875', 0.875],
  ['−1,5', -1.5],
  ['7,2e−5', 7.2e-5],
  [' 0.25 ', 0.25],
])('%s is %d', (typed, value) => expect(Number(plainNumber(typed))).toBe(value));

test.each([
  ['1,500', false],
  ['0,5,1', false],
  ['1.000,5', false],
  ['10,00', true],
])('%s is not guessed at', (typed, integer) => expect(plainNumber(typed, integer)).toBe(typed));
