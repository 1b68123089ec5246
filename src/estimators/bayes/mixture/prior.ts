import { fieldMoments } from '../../../quantum/observables.ts';
import { blendSampler } from '../blend/blend-sampler.ts';
import type { Component, PurePrior } from '../blend/pure-prior.ts';
import { roomyLevels } from '../blend/start.ts';
import type { Atom } from '../diagnostics.ts';
import { type MixtureOptions, PAPER_SPREAD } from '../parameters.ts';
import { MAX_LEVELS } from '../../parameters.ts';
import { type Prior, sumOf } from '../sampler.ts';
import { atomsOf, pullBack, pureOf, turned, writeKet } from './atoms.ts';
import { FADE, GammaProcess } from './gamma-process.ts';
import { AtomMoves } from './moves.ts';
import { pursueAtoms } from './pursuit.ts';

export const mixture: Prior<MixtureOptions> = {
  resolve(options, rough) {
    // The paper's spread would drag the atoms of a bright state inwards.
    const photons = rough ? fieldMoments(rough).photons : 0;
    const spread =
      options.spread === 'auto'
        ? Math.max(PAPER_SPREAD, Math.round(10 * Math.sqrt(photons)) / 10)
        : options.spread;
    return {
      spread,
      levels: rough ? roomyLevels(rough.size) : Math.min(Math.ceil(10 + 9 * spread ** 2), MAX_LEVELS),
    };
  },
  // A cat's phase rests on the few readings that meet its fringes, and few readings fill few cells however fine.
  coarseness: (levels, readings) => (levels > 12 && readings <= 5000 ? 0.7 : undefined),
  sampler: (model) => blendSampler(mixturePrior(model.levels, model.options), model),
};

/** ψ ∝ Σ w e^{iφ}|α⟩ over the atoms of a Gamma process (Naulet and Barat, §3.1), cut to the levels. */
function mixturePrior(levels: number, options: MixtureOptions): PurePrior {
  const process = new GammaProcess(options);
  const moves = new AtomMoves(process, levels);
  return {
    termLabel: 'Atoms',
    duration: 6,
    jumpsPerStep: 2.4,
    photonCost: 0,
    draw: (random) =>
      pureOf(Array.from({ length: process.drawCount(random) }, () => process.drawAtom(random))),
    near(ket, precision, random) {
      const atoms = pursueAtoms(ket, precision, random);
      const meanJump = atoms.reduce((sum, { re, im }) => sum + Math.hypot(re, im), 0) / atoms.length;
      return pureOf(atoms.map((atom) => turned(atom, 0.3 / meanJump, 0)));
    },
    geometry: ({ length }) => ({
      terms: Array.from({ length: length / 4 }, (_, k) => ({
        amplitude: [2 * k, 2 * k + 2],
        shape: [length / 2 + 2 * k, length / 2 + 2 * k + 2],
        reach: 1,
      })),
      walls: [],
      crowding: length / 12,
      amplitudeMasses: Array<number>(length / 2).fill(0.3 / FADE ** 2),
      shapeMass: 4 + 2 / process.variance,
    }),
    levels: () => levels,
    writeKet,
    pullBack,
    logDensity: (pure, scale, gradient) => process.logDensity(pure, scale, gradient),
    regauge: (pure, random) => moves.regauge(pure, random),
    propose: (pure, precision, random) => moves.propose(pure, precision, random),
    cost: ({ length }) => length * (levels + 10),
    portrait: (_, latest) => ({ atoms: latest.map(shownAtoms) }),
  };
}

function shownAtoms(components: Component[]): Atom[] {
  return components.flatMap(({ weight, pure }, component) => {
    const atoms = atomsOf(pure);
    const jumps = atoms.map(({ re, im }) => Math.hypot(re, im));
    const total = sumOf(jumps);
    const heaviest = atoms[jumps.indexOf(Math.max(...jumps))];
    return atoms.map(({ re, im, x, y }, k) => ({
      q: Math.SQRT2 * x,
      p: Math.SQRT2 * y,
      weight: (weight * jumps[k]) / total,
      phase: Math.atan2(im * heaviest.re - re * heaviest.im, re * heaviest.re + im * heaviest.im),
      component,
    }));
  });
}
