import fc from 'fast-check';
import { expect, it } from 'vitest';
import { defaultSettings, keysInUse, parseSettings, settingParameters } from '../../engine/settings.ts';
import { optionName } from '../../parameters/parameter.ts';
import { readLink, writeLink } from './link.ts';
import { methodNames } from '../../studies/parameters.ts';
import { defaultView, viewParameters } from './view.ts';

it('reads the documented link', () => {
  const { settings, faults } = readLink(
    '#v=1&state=cat:q0=3&eta=0.8&n=5e+5&seed=2&method=kernel&bandwidth=lepski&assumed-eta=1',
  );
  expect(faults).toEqual([]);
  expect(settings).toMatchObject({
    state: 'cat:q0=3',
    eta: 0.8,
    n: 500000,
    seed: 2,
    bandwidth: 'lepski',
    assumedEta: 1,
  });
});

it.each(methodNames)('spells out every setting of %s, and reads it back', (method) => {
  const settings = parseSettings({ method, state: 'cat:q0=2.5,legs=3,loss=0.1', eta: 0.55 });
  const linked = { settings, view: { ...defaultView, phi: 30, zoom: '1,-2,3' }, fromFiles: false };
  const link = writeLink(linked);
  for (const key of keysInUse(method, false)) expect(link).toContain(`&${optionName(key)}=`);
  expect(readLink(link)).toEqual({ ...linked, faults: [] });
});

it('reads back every choice of the view', () => {
  for (const [key, { choices = {} }] of Object.entries(viewParameters)) {
    for (const choice of Object.keys(choices)) {
      const view = { ...defaultView, [key]: choice };
      expect(readLink(writeLink({ settings: defaultSettings, view, fromFiles: true }))).toMatchObject({
        view,
        faults: [],
      });
    }
  }
});

it('gives the view and the settings different keys', () => {
  expect(Object.keys(viewParameters).filter((key) => key in settingParameters)).toEqual([]);
});

it('turns any link into settings that are sound', () => {
  const key = fc.constantFrom(
    '__proto__',
    'v',
    ...Object.keys({ ...settingParameters, ...viewParameters }).map(optionName),
  );
  const value = fc.oneof(
    fc.string(),
    fc.double().map(String),
    fc.constantFrom('%', '%E0', 'cat:q0=', 'auto', ',,'),
  );
  const property = fc.property(fc.array(fc.tuple(key, value)), (pairs) => {
    const read = readLink(pairs.map((pair) => pair.join('=')).join('&'));
    expect(readLink(writeLink(read)).faults).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
