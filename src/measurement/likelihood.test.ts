import { describe, expect, it } from 'vitest';
import { zeroMatrix } from '../numerics/matrix.ts';
import { Random } from '../numerics/random.ts';
import { gaussLegendre } from '../numerics/special.ts';
import { stateOfFactor } from '../quantum/factor.ts';
import { afterLoss } from '../quantum/loss.ts';
import { quadratureDensity } from '../quantum/marginal.ts';
import { cellsOf } from './cells.ts';
import { cellProbabilities, Likelihood } from './likelihood.ts';
import { simulateReadings } from './simulator.ts';

const random = Random.keyed('likelihood');
const randomFactor = (levels, rank) => new Float64Array(2 * levels * rank).map(() => random.normal());

/** The definition: the density behind the loss, averaged over a cell. */
function meanDensity(rho, cells, cell) {
  const { nodes, weights } = gaussLegendre(6);
  const row = Math.floor(cell / (2 * cells.bins));
  const y = nodes.map((node) => (cell - (2 * row + 1) * cells.bins + node) * cells.width);
  return weights.reduce((sum, weight, i) => {
    const phase = cells.phases[row] + (nodes[i] - 0.5) * cells.spreads[row];
    const density = quadratureDensity(afterLoss(rho, cells.eta), phase, y);
    return sum + weight * density.reduce((mean, value, j) => mean + weights[j] * value, 0);
  }, 0);
}

describe.each([
  { levels: 1, rank: 1, eta: 1, phaseCount: 0 },
  { levels: 2, rank: 5, eta: 0.1, phaseCount: 1 },
  { levels: 7, rank: 1, eta: 0.6, phaseCount: 6 },
  { levels: 9, rank: 3, eta: 1, phaseCount: 7 },
  { levels: 12, rank: 12, eta: 0.85, phaseCount: 0 },
])('the likelihood with %o', ({ levels, rank, eta, phaseCount }) => {
  const factor = randomFactor(levels, rank);
  const rho = stateOfFactor(factor, levels);
  const cells = cellsOf(simulateReadings(rho, { n: 600, eta, seed: 1, phaseCount }), levels);
  const likelihood = new Likelihood(cells, levels);

  it('equals its definition, from a state and from a factor', () => {
    const expected = cells.counts.reduce(
      (sum, count, cell) => (count ? sum + count * Math.log(meanDensity(rho, cells, cell)) : sum),
      0,
    );
    expect(likelihood.ofState(rho)).toBeCloseTo(expected, 3);
    expect(likelihood.ofFactor(factor)).toBeCloseTo(likelihood.ofState(rho), 9);
  });

  it('has the gradient that finite differences give', () => {
    const gradient = new Float64Array(factor.length);
    likelihood.ofFactor(factor, gradient);
    const moved = (i, step) => likelihood.ofFactor(factor.with(i, factor[i] + step));
    gradient.forEach((slope, i) => expect(slope).toBeCloseTo((moved(i, 1e-6) - moved(i, -1e-6)) / 2e-6, 4));
  });

  it('has the slope R towards any other state', () => {
    const slope = zeroMatrix(levels);
    likelihood.ofState(rho, slope);
    const other = stateOfFactor(randomFactor(levels, 2), levels);
    const moved = (step) =>
      likelihood.ofState({
        size: levels,
        re: rho.re.map((x, i) => x + step * other.re[i]),
        im: rho.im.map((x, i) => x + step * other.im[i]),
      });
    const expected = slope.re.reduce((sum, x, i) => sum + x * other.re[i] + slope.im[i] * other.im[i], 0);
    expect((moved(1e-6) - moved(-1e-6)) / 2e-6).toBeCloseTo(expected, 3);
  });

  it('gives the probability of empty cells too', () => {
    const probabilities = cellProbabilities(cells, rho);
    for (let cell = 0; cell < probabilities.length; cell += 37) {
      expect(probabilities[cell]).toBeCloseTo(cells.width * meanDensity(rho, cells, cell), 7);
    }
  });
});

describe('cells', () => {
  const rho = stateOfFactor(randomFactor(5, 2), 5);

  it.each([0, 5])('count (φ + kπ, ±y) as the same reading, with %i fixed phases', (phaseCount) => {
    const data = simulateReadings(rho, { n: 3000, eta: 0.9, seed: 2, phaseCount });
    const turned = {
      eta: data.eta,
      phase: data.phase.map((phase, i) => phase + ((i % 7) - 3) * Math.PI),
      quadrature: data.quadrature.map((y, i) => ((i % 7) % 2 ? y : -y)),
    };
    expect(cellsOf(turned, 5).counts).toEqual(cellsOf(data, 5).counts);
  });

  it('follow phases that jitter about a few values', () => {
    const phase = new Float64Array(5000).map((_, i) => 0.01 + (i % 2) + 0.001 * random.normal());
    const cells = cellsOf({ phase, quadrature: phase.map(() => random.normal()), eta: 1 }, 5);
    expect(cells.phases[0]).toBeCloseTo(0.01, 3);
    expect(cells.spreads[0]).toBeCloseTo(0.001 * Math.sqrt(12), 3);
  });

  it('weigh each count, however large', () => {
    const cells = cellsOf(simulateReadings(rho, { n: 3000, eta: 0.9, seed: 3 }), 5);
    const value = new Likelihood(cells, 5).ofState(rho);
    const scaled = { ...cells, counts: cells.counts.map((count) => 2048 * count), total: 2048 * cells.total };
    expect(new Likelihood(scaled, 5).ofState(rho) / 2048).toBeCloseTo(value, 8);
  });

  it('give a constant likelihood with no readings', () => {
    const none = new Float64Array(0);
    const gradient = new Float64Array(20).fill(1);
    const likelihood = new Likelihood(cellsOf({ phase: none, quadrature: none, eta: 0.8 }, 5), 5);
    expect(likelihood.ofFactor(randomFactor(5, 2), gradient)).toBe(0);
    expect(gradient.every((slope) => slope === 0)).toBe(true);
  });

  it('refuse a reading that is not a number', () => {
    const data = { phase: Float64Array.of(0, 1), quadrature: Float64Array.of(0, NaN), eta: 1 };
    expect(() => cellsOf(data, 5)).toThrow(/Reading 2 cannot be used/);
  });
});
