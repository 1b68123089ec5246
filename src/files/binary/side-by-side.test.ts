import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { sharesOf, sideBySide } from './side-by-side.ts';

const delays = Array.from({ length: 20 }, (_, k) => 20 - k);

test('results keep the order of the items', async () => {
  expect(await sideBySide(delays, (ms) => pause(ms, ms))).toEqual(delays);
});

test('the first item’s error is thrown, though another came sooner, and no more work starts', async () => {
  let started = 0;
  const failing = async (ms: number) => {
    started++;
    throw new Error(await pause(ms, `after ${ms}`));
  };
  await expect(sideBySide(delays, failing)).rejects.toThrow('after 20');
  expect(started).toBeLessThan(delays.length);
});

test('the shares of parts add up, in whatever order they report', async () => {
  const seen: number[] = [];
  const [small, large] = [2, 6].map(sharesOf(8, (fraction) => void seen.push(fraction)));
  await large(0.5);
  await small(1);
  await large(1);
  expect(seen).toEqual([3 / 8, 5 / 8, 1]);
});
