// What the gallery says beside each figure, at the settings that its click applies.
import { expect, test } from 'vitest';
import { figures } from '../src/app/papers/catalogue.ts';
import { defaultSettings } from '../src/engine/settings.ts';
import { Session } from '../src/engine/session.ts';
import { inlinePool } from '../src/estimators/tasks.ts';
import { bandwidthFacts } from '../src/figures/papers-findings.ts';
import { bandHolds } from '../src/figures/papers.ts';
import { stateResult, study } from '../src/index.ts';
import { axisOf, largestMagnitude, linspace } from '../src/numerics/grid.ts';
import { detectedState } from '../src/quantum/loss.ts';
import { quadratureDensity } from '../src/quantum/marginal.ts';
import { buildState } from '../src/quantum/states/build.ts';

const says = (name, words) => expect(figures[name].differences.join(' ')).toContain(words);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function studyOf(name, options = {}) {
  const { state, n, eta, extent } = figures[name].settings;
  return study(state, { n, eta, extent, repeats: figures[name].view.repeats, ...options });
}

async function posteriors(name) {
  const found = [];
  for (let seed = 1; seed <= 9; seed++) {
    const session = new Session(inlinePool);
    let frame;
    const settings = { ...defaultSettings, ...figures[name].settings, seed, grid: 129 };
    for (let step = await session.start({ settings }); step; step = await session.next()) frame = step.value;
    found.push({ frame, marginals: [0, Math.PI / 2].map((phase) => session.idealMarginal(phase)) });
  }
  const fidelities = found.map(({ frame }) => frame.observables.fidelity.value);
  const held = found.flatMap(({ marginals }) => marginals).filter(bandHolds).length;
  const errors = found.map(({ frame }) => 2 * Math.PI * frame.error.sup);
  const spread = (values) =>
    `${median(values).toFixed(3)} (${Math.min(...values).toFixed(3)} to ${Math.max(...values).toFixed(3)})`;
  console.log(
    `${name}: fidelity ${spread(fidelities)}, sup error ${spread(errors)}, ${held} of 18 bands hold`,
  );
  expect(found.every(({ frame }) => frame.converged)).toBe(true);
  expect(held).toBeGreaterThanOrEqual(15);
  return { found, fidelity: median(fidelities) };
}

test('the cat’s posterior errs in its fringes, and its band is wider there', async () => {
  const { found, fidelity } = await posteriors('nb1');
  says('nb1', 'typically about 0.9');
  expect(fidelity).toBeCloseTo(0.9, 1);

  const worstQ = ({ frame: { wigner, reference, grid } }) => {
    const gaps = wigner.map((value, i) => Math.abs(value - reference.wigner[i]));
    return Math.abs(axisOf(grid)[gaps.indexOf(largestMagnitude(gaps)) % grid.size]);
  };
  expect(Math.max(...found.map(worstQ))).toBeLessThan(2);

  says('nb2', 'several times wider in momentum');
  const width = ({ estimate: { low, high } }) => largestMagnitude(high.map((value, i) => value - low[i]));
  expect(median(found.map(({ marginals: [q, p] }) => width(p) / width(q)))).toBeGreaterThan(3);
});

test('few of the cat’s readings show its fringes, and loss fades them', () => {
  const { state, eta } = figures.nb1.settings;
  const cat = buildState(state);
  const centre = (rho, phase) => quadratureDensity(rho, phase, Float64Array.of(0))[0];
  // At its centre a marginal is the two peaks' overlap times 1 + the contrast.
  says('nb1', '28% of their contrast');
  expect(Math.sqrt(Math.PI) * centre(detectedState(cat, eta), Math.PI / 2) - 1).toBeCloseTo(0.28, 2);
  says('nb1', 'one reading in nine');
  const overlaps = linspace(0, Math.PI, 721).map((phase) => centre(cat, phase) / centre(cat, Math.PI / 2));
  expect(721 / overlaps.reduce((sum, overlap) => sum + overlap)).toBeCloseTo(9, 0);
});

test('the posterior of two photons is near the truth', async () => {
  says('nb3', 'typically 0.99');
  expect((await posteriors('nb3')).fidelity).toBeCloseTo(0.99, 2);
});

test('the exact states', () => {
  says('lmp1', '4.5 photons');
  expect(stateResult(figures.lmp1.settings.state).observables.meanPhotons.value).toBeCloseTo(4.5, 6);
  says('lmp3', 'dips to −0.318');
  expect(stateResult(figures.lmp3.settings.state).observables.wignerMinimum.value).toBeCloseTo(-0.318, 3);
});

test.each([1, 2, 3])('Lepski’s rule on one photon, from seed %d', async (seed) => {
  const found = await studyOf('lmp4', { seed });
  const facts = bandwidthFacts(found);
  const { cutOffs } = found.rules.lepski;
  console.log('lmp4', facts);
  says('lmp4', '1/h = 4.5 almost every time and never reaches the best');
  expect(cutOffs.filter((cutOff) => cutOff.toFixed(1) === '4.5').length).toBeGreaterThanOrEqual(18);
  expect(Math.max(...cutOffs)).toBeLessThan(Number(facts['Best 1/h']));
  says('lmp4', 'nearly twice');
  expect(parseFloat(facts['Lepski’s, over that'])).toBeGreaterThan(1.5);
  expect(parseFloat(facts['Lepski’s, over that'])).toBeLessThan(2.1);
});

test('Lepski’s rule on the cat', async () => {
  const found = await studyOf('lmp5');
  const facts = bandwidthFacts(found);
  console.log('lmp5', facts);
  says('lmp5', `stops at 1/h = ${facts['Lepski’s 1/h']} `);
  says('lmp5', `about ${parseFloat(facts['Lepski’s, over that']).toFixed(1)} times`);
  says('lmp5', `ours near ${facts['Lowest relative error']}`);
  const { cutOffs, chosen, excesses } = found.functional;
  const at = cutOffs.indexOf(chosen);
  says('lmp5', `between ${chosen.toFixed(1)} and ${cutOffs[at + 1].toFixed(1)}`);

  says('lepski', 'vanishes before the bias does');
  expect(excesses[at]).toBeLessThan(found.rules.lepski.sup.mean / 4);

  const smooth = bandwidthFacts(await studyOf('lmp5', { window: 'smooth' }));
  says('lmp5', `smooth window ours is ${smooth['Lowest relative error']}`);
});

test('a small κ takes the noisiest bandwidth', async () => {
  says('lepski', 'at 0.3 the choice leaps');
  const { rules, functional } = await studyOf('lepski', { kappa: 0.3, points: 2 });
  expect(new Set(rules.lepski.cutOffs)).toEqual(new Set([functional.cutOffs.at(-1)]));
});
