import type { Settings } from '../../engine/settings.ts';
import type { View } from '../state/view.ts';
import { experiments } from '../views/presets.tsx';

export type FigureName = Exclude<View['figure'], 'gallery'>;

export interface PaperFigure {
  title: string;
  /** One line, for the gallery. */
  teaser: string;
  settings: Partial<Settings>;
  view?: Partial<View>;
  /** What the paper's text says. */
  reported: string;
  /** True at the settings above; validate/studies-papers.test.ts checks the numbers. */
  differences: string[];
}

export const papers: { authors: string; title: string; about: string; figures: FigureName[] }[] = [
  {
    authors: 'Naulet and Barat',
    title: 'Bayesian nonparametric estimation for Quantum Homodyne Tomography',
    about: 'A posterior over superpositions of coherent states, from only 2,000 readings.',
    figures: ['nb1', 'nb2', 'nb3', 'nb4'],
  },
  {
    authors: 'Lounici, Meziani and Peyré',
    title:
      'Minimax and adaptive estimation of the Wigner function in quantum homodyne tomography with noisy data',
    about: 'A kernel estimator that undoes loss, and Lepski’s rule for how much to smooth it.',
    figures: ['lmp1', 'lmp2', 'lmp3', 'lmp4', 'lmp5', 'lepski'],
  },
];

export const numberOf = (name: FigureName) => (name === 'lepski' ? 'Equation (34)' : `Figure ${name.at(-1)}`);

const SAMPLER =
  'The prior is theirs, with a concentration of 1, which they leave open. The sampler is not: four chains with gradient moves run until they agree, so their 3,000 iterations and acceptance rates have no counterpart here.';

const BAND =
  'They keep the 95% of draws nearest the mean. The outline of those would hold a fresh draw less often than 95%, so we draw a ball about the mean that holds as many and widens where they vary. That is why our band stays open in the tails.';

const LAST_POINTS =
  'We leave out the end of their grid of bandwidths, beyond 1/h = √(log n / 2γ), where noise swamps the comparison.';

const NEAR_THE_BEST =
  'Over 20 data sets, the bandwidths that Lepski’s rule selects lie around the one with the lowest sup error.';

const BANDED =
  'The mean marginals are drawn with the true ones and a 95% credible band in the sup norm. The text gives no numbers.';

const repeated = { repeats: 20 };

export const figures: Record<FigureName, PaperFigure> = {
  nb1: {
    title: 'A cat from 2,000 readings',
    teaser: 'The posterior mean of W, and its error.',
    settings: experiments.largeCat,
    reported:
      'The posterior mean is so like the true W that a map of their difference is needed to tell them apart.',
    differences: [
      'That holds for the two outer peaks, but the fringes between them often come out shifted or faded. Only about one reading in nine has a phase that shows fringes, and even η = 0.95 leaves them 28% of their contrast. The fidelity is typically about 0.9: try New sample.',
      SAMPLER,
    ],
  },
  nb2: {
    title: 'The cat’s marginals',
    teaser: 'Fringes in momentum, with a band.',
    settings: experiments.largeCat,
    view: { phi: 75 },
    reported: BANDED,
    differences: [
      'The band is several times wider in momentum than in position, because few readings fix where the fringes lie.',
      BAND,
    ],
  },
  nb3: {
    title: 'Two photons from 2,000 readings',
    teaser: 'Rings, built from a few coherent states.',
    settings: experiments.twoPhotons,
    reported:
      'As for the cat, the posterior mean is hard to tell from the true W, and it is always a physical state.',
    differences: [
      'We find the same. The fidelity is typically 0.99, better than the cat’s, because every phase shows the rings.',
      SAMPLER,
    ],
  },
  nb4: {
    title: 'The marginals of two photons',
    teaser: 'The same three humps at every phase.',
    settings: experiments.twoPhotons,
    view: { phi: 45 },
    reported: BANDED,
    differences: [
      'The true marginal is the same at every phase. The estimate’s varies a little, since the prior is not told of that symmetry.',
      BAND,
    ],
  },
  lmp1: {
    title: 'A density matrix',
    teaser: 'A coherent state, in photon numbers.',
    settings: { ...experiments.cat, state: 'coherent:q=3', method: 'pattern' },
    view: { part: 're', matrix: 'bars' },
    reported:
      'A “coherent-3” state is their example of a pure state with real elements, which die away quickly with photon number.',
    differences: [
      'They do not define that name. We read it as q = 3, like their cat’s q₀, which gives 4.5 photons; α = 3 would give 9.',
      'The estimate is our addition, by the pattern functions of their Section 1.3. Their (9) to (11) need corrected phase factors for it.',
    ],
  },
  lmp2: {
    title: 'The apparatus',
    teaser: 'How one quadrature of light is measured.',
    settings: { ...experiments.cat, bandwidth: 'auto' },
    reported:
      'The signal meets a strong local oscillator on a 50:50 beam splitter. The scaled difference of the two photocurrents is one reading, at a phase drawn evenly from 0 to π.',
    differences: [
      'No photocurrent is simulated here. Readings are drawn straight from the quadrature’s distribution, which is the limit of a strong oscillator, and loss then mixes in vacuum noise.',
      'The readings under the schematic are our addition.',
    ],
  },
  lmp3: {
    title: 'One photon and the vacuum',
    teaser: 'A negative W is proof of quantum light.',
    settings: { ...experiments.photon, extent: 4 },
    reported:
      'The W of one photon takes negative values, which marks it as nonclassical. The vacuum’s never does.',
    differences: [
      'We find the same. The formula for one photon in their Section 5 is π times too large, so it dips to −1. Ours integrates to 1 and dips to −0.318.',
    ],
  },
  lmp4: {
    title: 'One photon, by the kernel estimator',
    teaser: 'Error against bandwidth, over 20 data sets.',
    settings: experiments.photon,
    view: repeated,
    reported: NEAR_THE_BEST,
    differences: [
      'Here they do not scatter around it: the rule stops at 1/h = 4.5 almost every time and never reaches the best, which costs nearly twice the lowest error. Its grid is coarse, and it forgives any bias that is smaller than its bound on the noise.',
      LAST_POINTS,
    ],
  },
  lmp5: {
    title: 'A cat, by the kernel estimator',
    teaser: 'Half a million readings, 20 times over.',
    settings: experiments.cat,
    view: repeated,
    reported: NEAR_THE_BEST,
    differences: [
      'Here the rule stops at 1/h = 7.0 and trims the fringes, for about 2.6 times the lowest error. Its grid has nothing between 7.0 and 9.1, and its bound on the noise there outweighs the gain.',
      'Their plot bottoms out near 0.14, and ours near 0.11. Their software fades frequencies out where the text cuts them off; with the smooth window ours is 0.13.',
    ],
  },
  lepski: {
    title: 'Lepski’s functional',
    teaser: 'The two terms behind the choice of bandwidth.',
    settings: experiments.cat,
    view: repeated,
    reported:
      'The rule takes the bandwidth at which a stand-in for the bias, plus a bound on the noise, is lowest. They use κ = 1 and x = log M, and do not plot it.',
    differences: [
      'The bias term counts only what exceeds the noise bound of each sharper estimate, so it vanishes before the bias does and the rule stops early. A small κ is no cure: at 0.3 the choice leaps to the noisiest bandwidth.',
      `The bias term is floored at zero, which also defines it at the last point. ${LAST_POINTS}`,
    ],
  },
};
