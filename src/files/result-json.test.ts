import { expect, test } from 'vitest';
import { resultJson } from './result-json.ts';

test('a result reads back as plain JSON, with its text intact', () => {
  const row = Float64Array.of(0.1, -1e-300, NaN);
  const rest = {
    settings: { 'a"b': 1 },
    observables: { parity: { value: 1, interval: [0, 1] } },
    warnings: ['"</b>\n'],
    notes: [],
  };
  const text = [
    ...resultJson({ axis: row, rho: { re: [row, row] }, draws: { a: [row] }, fit: undefined, ...rest }),
  ].join('');
  const plain = [0.1, -1e-300, null];
  expect(JSON.parse(text)).toStrictEqual({
    axis: plain,
    rho: { re: [plain, plain] },
    draws: { a: [plain] },
    ...rest,
  });
});
