// The phase between a cat's legs shows only in faint fringes, so it ranges much farther than a trajectory goes.
import type { Random } from '../../../numerics/random.ts';
import { fringeStride } from '../blend/pure-prior.ts';
import { pickByOdds, sumOf } from '../sampler.ts';
import type { Chart, Proposal } from './chart.ts';
import { Circle } from './circle.ts';

const ARCS = 32;
const ARC = (2 * Math.PI) / ARCS;
const [COSINES, SINES] = [Math.cos, Math.sin].map((wave) =>
  Array.from({ length: ARCS }, (_, arc) => wave(ARC * (arc + 0.5))),
);

/** Where the log density differs by more than this across the circle, the phase is too well known for the arcs. */
const SHARP = 30;

/** Keeps the sinusoid finite when the third phase lies next to a node. */
const STEADYING = 0.003;

/**
 * Proposes another phase from all round the circle. Apart from the favour for parity, the log density on it is nearly a
 * sinusoid, which three values fix: the one where the chain stands, and two at opposite random nodes that the way back shares.
 */
export function otherFringes(
  chart: Chart,
  x: Float64Array,
  logDensity: number,
  axis: number,
  readings: number,
  random: Random,
): Proposal {
  const circle = new Circle(chart, x, axis, readings);
  const unfavoured = (phase: number, value = chart.logDensity(circle.at(phase))) =>
    value - Math.log(circle.favour(Math.cos(phase), Math.sin(phase)));
  const node = 2 * Math.PI * random.uniform();
  const [near, far] = [unfavoured(node), unfavoured(node + Math.PI)];
  if (!(Math.abs(near - far) < SHARP))
    return { position: circle.at(2 * fringeStride(readings, random)), logRatio: 0 };

  const [nodeCos, nodeSin] = [Math.cos(node), Math.sin(node)];
  /** Of the arcs past the node. Those far from the `phase` are preferred. */
  function oddsFrom(phase: number, value: number): number[] {
    const [cos, sin] = [Math.cos(phase - node), Math.sin(phase - node)];
    const along = (near - far) / 2;
    const aside =
      ((unfavoured(phase, value) - (near + far) / 2 - along * cos) * sin) / (sin * sin + STEADYING);
    const top = Math.sqrt(along * along + aside * aside);
    const odds = [];
    for (let arc = 0; arc < ARCS; arc++) {
      const c = COSINES[arc];
      const s = SINES[arc];
      const favour = circle.favour(c * nodeCos - s * nodeSin, s * nodeCos + c * nodeSin);
      odds.push(Math.exp(along * c + aside * s - top) * favour * (1.001 - c * cos - s * sin));
    }
    return odds;
  }
  const forward = oddsFrom(0, logDensity);
  const arc = pickByOdds(forward, random);
  const phase = node + ARC * (arc + random.uniform());
  const position = circle.at(phase);
  const proposed = chart.logDensity(position);
  const back = oddsFrom(phase, proposed);
  const home = ARCS - 1 - Math.floor(node / ARC);
  const logRatio = Math.log((back[home] * sumOf(forward)) / (forward[arc] * sumOf(back)));
  return { position, logRatio, logDensity: proposed };
}
