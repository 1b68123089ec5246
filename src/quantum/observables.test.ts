import { describe, expect, it } from 'vitest';
import { zeroMatrix } from '../numerics/matrix.ts';
import { traceOfProduct } from './comparison.ts';
import { comparedWith, observables, photonProbability } from './observables.ts';
import { buildState } from './states/build.ts';
import { wignerOn } from './wigner.ts';

const value = (name, spec) => observables.find((observable) => observable.name === name).of(buildState(spec));
const compare = (a, b) => comparedWith(b).map((observable) => observable.of(a));

describe('observables', () => {
  it.each([
    ['meanPhotons', 'coherent:q=3,p=4', 12.5],
    ['meanPhotons', 'superposition', 0.5],
    ['purity', 'thermal:nbar=2', 1 / 5],
    ['purity', 'cat:rotate=30', 1],
    ['parity', 'thermal:nbar=2', 1 / 5],
    ['parity', 'kitten', -1],
    ['wignerOrigin', 'fock:n=1,loss=0.45', -0.031831],
    ['wignerMinimum', 'fock:n=1', -0.31831],
    ['wignerMinimum', 'coherent:q=2', 0],
    ['negativeVolume', 'thermal', 0],
    ['squeezingDb', 'squeezed:db=7,q=1,p=-2,rotate=25', 7],
    ['squeezingDb', 'fock:n=1', -10 * Math.log10(3)],
    ['squeezingAngle', 'squeezed:q=1,p=-2,rotate=25', 25],
    ['squeezingAngle', 'squeezed:rotate=120', -60],
    ['g2', 'thermal', 2],
    ['g2', 'coherent', 1],
    ['g2', 'fock:n=4,loss=0.3', 0.75],
  ])('%s of %s is %f', (name, spec, expected) => expect(value(name, spec)).toBeCloseTo(expected, 5));

  it('are NaN where the state gives them no meaning', () => {
    expect(value('g2', 'vacuum')).toBeNaN();
    expect(value('squeezingAngle', 'thermal')).toBeNaN();
    expect(value('squeezingAngle', 'coherent:q=3,p=1')).toBeNaN();
  });

  it("give one photon's negative volume, 2/√e − 1", () => {
    expect(value('negativeVolume', 'fock:n=1')).toBeCloseTo(2 / Math.sqrt(Math.E) - 1, 3);
  });

  it.each([
    'cat',
    'cat:q0=5,rotate=45',
    'cat:q0=7',
    'fock:n=2',
    'fock:n=12',
    'gkp',
    'photon-added:q=1.3,p=0.4',
  ])('find the negativity of %s that a very fine grid does', (spec) => {
    const field = wignerOn(buildState(spec), { extent: 8, size: 2001 });
    const volume = field.reduce((sum, w) => sum + Math.max(-w, 0), 0) * 0.008 ** 2;
    const minimum = field.reduce((lowest, w) => Math.min(lowest, w));
    expect(Math.abs(value('negativeVolume', spec) / volume - 1)).toBeLessThan(0.01);
    expect(Math.abs(value('wignerMinimum', spec) / minimum - 1)).toBeLessThan(0.003);
  });

  it('agree with their operators', () => {
    const rho = buildState('cat:q0=1.5,phase=70,loss=0.2');
    const linear = [
      ...observables,
      ...comparedWith(buildState('coherent:q=1,p=1')),
      photonProbability(3),
    ].filter(({ operator }) => operator);
    expect(linear).toHaveLength(5);
    for (const { of, operator } of linear)
      expect(traceOfProduct(rho, operator(rho.size))).toBeCloseTo(of(rho), 12);
  });
});

describe('fidelity and trace distance', () => {
  const half = { ...zeroMatrix(2), re: Float64Array.of(0.5, 0, 0, 0.5) };

  it('are right for mixed states', () => {
    expect(compare(half, half)).toEqual([expect.closeTo(1, 12), expect.closeTo(0, 12)]);
    expect(compare(half, buildState('vacuum'))).toEqual([expect.closeTo(0.5, 12), expect.closeTo(0.5, 12)]);
    expect(compare(buildState('vacuum'), half)).toEqual([expect.closeTo(0.5, 12), expect.closeTo(0.5, 12)]);
  });

  it('match the closed form for pure states of different sizes, either way round', () => {
    const [small, large] = ['superposition:c0=1,c1=1,arg1=90', 'coherent:q=0,p=2'].map(buildState);
    const overlap = (Math.exp(-2) * (1 + Math.SQRT2) ** 2) / 2;
    const expected = [expect.closeTo(overlap, 9), expect.closeTo(Math.sqrt(1 - overlap), 9)];
    expect(compare(small, large)).toEqual(expected);
    expect(compare(large, small)).toEqual(expected);
  });

  it('match the closed form for thermal states', () => {
    const [fidelity] = compare(buildState('thermal:nbar=1'), buildState('thermal:nbar=5'));
    expect(fidelity).toBeCloseTo(1 / (Math.sqrt(12) - Math.sqrt(5)) ** 2, 5);
  });

  it('are symmetric for complex mixed states', () => {
    const [a, b] = ['cat:q0=2,phase=60,rotate=20,loss=0.2', 'squeezed:q=1,p=1,dephasing=20'].map(buildState);
    expect(compare(a, b)).toEqual(compare(b, a).map((x) => expect.closeTo(x, 5)));
  });
});
