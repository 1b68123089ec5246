import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { estimators } from '../estimators/registry.ts';
import { resultJson } from '../files/result-json.ts';
import { reconstruct, simulate } from '../index.ts';
import { readResult } from './result-file.ts';
import { frameOf } from './saved-frame.ts';

/** Saved by the first release. It must open in every later one, so it is never made again. */
const FIRST = readFileSync(new URL('../files/results/fixtures/result-1.json', import.meta.url), 'utf8');

const jsonOf = (result: object) => [...resultJson(result)].join('');

function edited(edit: (result) => unknown) {
  const result = JSON.parse(FIRST);
  edit(result);
  return JSON.stringify(result);
}

test('a result of the first release opens whole', () => {
  const result = readResult('first.json', FIRST);
  expect(JSON.parse(jsonOf(result))).toEqual(JSON.parse(FIRST));
  const { grid, wigner, rho, reference, observables } = frameOf(result);
  expect([grid, rho!.size, reference!.kind]).toEqual([{ extent: 4, size: 17 }, 5, 'target']);
  expect(wigner[8 * 17 + 8]).toBeCloseTo(observables.wignerOrigin.value, 9);
});

test.each(Object.keys(estimators))('nothing of a %s result is lost', async (method) => {
  const brief = Object.entries({ levels: 4, chains: 1, draws: 20, bootstrap: 20 }).filter(
    ([key]) => key in estimators[method].parameters,
  );
  const options = { method, grid: 5, target: 'fock:n=1', ...Object.fromEntries(brief) };
  const json = jsonOf(await reconstruct(simulate('fock:n=1', { n: 300 }), options));
  expect(JSON.parse(jsonOf(readResult('r.json', json)))).toEqual(JSON.parse(json));
});

test('another target is compared afresh', () => {
  const result = readResult('first.json', FIRST);
  expect(frameOf(result, 'vacuum').observables.fidelity).toEqual({ value: result.rho!.re[0][0] });
  expect(frameOf(result, '').observables.fidelity).toBeUndefined();
});

test('fields and settings of a later version do not stop it', () => {
  const later = edited((result) =>
    Object.assign(result, { more: 1, settings: { ...result.settings, novel: 2 } }),
  );
  expect(readResult('r.json', later).warnings.at(-1)).toContain(
    '"novel = 2", which this version cannot repeat',
  );
});

test.each([
  [FIRST.slice(0, 5000), 'r.json is cut off or damaged'],
  ['null', 'it names no format'],
  [edited((result) => (result.format = 'wignerscope/2')), 'its format is "wignerscope/2"'],
  [edited((result) => result.wigner[3].pop()), 'wigner[3] must be a list of 17'],
  [edited((result) => (result.rho.im[1][2] = '0')), 'rho.im[1][2] must be a number'],
  [edited((result) => delete result.observables), 'observables must be an object'],
  [edited((result) => (result.warnings = [{}])), 'warnings[0] must be text'],
  [edited((result) => result.axis.reverse()), 'axis must be from −E to E'],
  [edited((result) => (result.settings.method = 'guess')), 'method must be'],
])('a damaged result names its fault (%#)', (json, cause) =>
  expect(() => readResult('r.json', json)).toThrow(cause),
);
