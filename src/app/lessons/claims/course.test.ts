import katex from 'katex';
import { describe, expect, test } from 'vitest';
import { settingParameters } from '../../../engine/settings.ts';
import { eigenvalues } from '../../../numerics/eigen.ts';
import { optionName } from '../../../parameters/parameter.ts';
import { fidelity } from '../../../quantum/comparison.ts';
import { viewParameters } from '../../state/view.ts';
import { glossary, termsIn } from '../course/glossary.ts';
import { course } from '../course/index.ts';
import { linkOf, readSequence, wordsOf, writeSequence } from '../sequence.ts';
import { backProjection } from './back-projection.ts';
import { bandwidth } from './bandwidth.ts';
import { biasAndVariance } from './bias-and-variance.ts';
import { faultsIn, holds, near } from './claim.ts';
import { Experiment, sum, Truth } from './experiment.ts';
import { homodyne } from './homodyne.ts';
import { likelihood } from './likelihood.ts';
import { loss } from './loss.ts';
import { priors } from './priors.ts';
import { wigner } from './wigner.ts';

const checks = {
  wigner,
  homodyne,
  'back-projection': backProjection,
  loss,
  'bias-and-variance': biasAndVariance,
  bandwidth,
  likelihood,
  priors,
};

const linkKeys = Object.keys({ ...settingParameters, ...viewParameters }).map(optionName);

describe.each(Object.entries(course))('the lesson %s', (name, lesson) => {
  test('is a sequence like any other', () => expect(readSequence(writeSequence(lesson))).toEqual(lesson));

  test.each(lesson.steps.map((step, i) => [step.title, step, i]))('%s', async (_, step, i) => {
    const { choices, correct } = step.prediction;
    const claims = await checks[name][i](
      await Experiment.of(linkOf(step)),
      await Experiment.of(linkOf(step, true)),
    );
    const prose = wordsOf({ ...step, prediction: { ...step.prediction, choices: [] } }).join('\n');
    expect.soft(faultsIn(prose, claims.text)).toEqual([]);
    expect
      .soft(choices.filter((choice, k) => holds(choice, claims.choices[k])))
      .toEqual([choices[correct - 1]]);
    expect.soft(claims.formula).toEqual(step.formula && [step.formula, true]);
    if (step.formula) katex.renderToString(step.formula, { strict: true });
    expect(linkKeys).toEqual(expect.arrayContaining(step.controls));
    expect(termsIn(step.caption)).not.toEqual([]);
  });
});

test('the summaries and the glossary', () => {
  const [vacuum, photon, thermal] = ['vacuum', 'fock', 'thermal'].map((spec) => new Truth(spec));
  const text = [
    ...Object.values(course).flatMap(({ title, summary }) => [title, summary]),
    ...Object.entries(glossary).flat(),
  ];
  const claims = {
    'efficiency of ½ is hard': (eta) => near(new Truth(`fock:loss=${1 - eta}`).at(0, 0), 0),
    '1 if they are the same': fidelity(thermal.rho, thermal.rho),
    '0 if a measurement': fidelity(vacuum.rho, photon.rho),
    'It equals π W(0,0)': near(thermal.value('parity'), Math.PI * thermal.at(0, 0)),
    'W is below zero': (level) => photon.at(0, 0) < level && vacuum.value('negativeVolume') < 1e-9 + level,
    'sum to 1': sum(eigenvalues(thermal.rho)),
    '1 for a pure state': photon.value('purity'),
    'less for a mixture': thermal.value('purity') < 1,
    'variance ½': vacuum.width(0) ** 2,
    '3 dB halves the variance': (db, share) =>
      near((new Truth(`squeezed:db=${db}`).width(0) / vacuum.width(0)) ** 2, share, 0.005),
  };
  expect(faultsIn(text.join('\n'), claims)).toEqual([]);
});

test('no number escapes the check', () => {
  expect(faultsIn('It is −0.15, twice ½ of 10⁵.', {})).toHaveLength(5);
  expect(faultsIn('It is 0.15.', { 'is 0.15': 0.151 })).toEqual([]);
  expect(faultsIn('It is 0.15.', { 'is 0.15': 0.156 })).toHaveLength(1);
  expect(faultsIn('It is 0.15.', { 'is 0.1': 0.1 })).toContain('Unchecked: 0.15');
  expect(faultsIn('It is −0.15.', { '0.15': 0.15 })).toContain('Unchecked: −0.15');
  expect(faultsIn('It is 3 here and 3 there.', { '3': 3 })).toEqual(['Unchecked: 3']);
  expect(() => faultsIn('It is 0.15.', { 'is 0.15': true })).toThrow('has 1 numbers');
});
