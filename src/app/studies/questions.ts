import type { StudyKind } from '../../studies/parameters.ts';

/** What each study asks, and how to read its answer. */
export const questions: Record<StudyKind, { question: string; reading: string }> = {
  bandwidth: {
    question: 'How much should the kernel estimate be smoothed?',
    reading:
      'A low cut-off 1/h removes real detail, which is bias. A high one lets in noise, and correcting for loss multiplies that noise by exp(γ/h²). The best h balances the two; a rule must find it without knowing the state.',
  },
  n: {
    question: 'How fast does the error fall with more readings?',
    reading:
      'The papers prove rates up to unknown constants, so only the slope of a dashed line means anything, and its height nothing. They are for large n. A lower bound is for the hardest state as smooth as this one, so a method can beat it here; in the sup norm its slope includes a logarithm.',
  },
  eta: {
    question: 'What does a poorer detector cost?',
    reading:
      'Loss blurs W, and undoing the blur amplifies noise. Half the light lost is hard, but no wall. The papers’ sup and L² rates assume η above ½, and their constants are unknown and vary with η, so dashed lines are a guide to shape only.',
  },
  kappa: {
    question: 'How much does Lepski’s constant matter?',
    reading:
      'Lepski’s rule weighs noise by κ, which the paper sets to 1. Too small a κ mistakes noise for detail and fails abruptly; too large a one smooths too much. The error moves in steps because the rule picks from a coarse grid of bandwidths.',
  },
  negativity: {
    question: 'How many readings does it take to see negativity?',
    reading:
      'An experiment shows negativity when the 95% interval for the minimum of W lies wholly below zero, at a dip that the true state has too. The search climbs through n until every data set shows it twice in a row. Maximum likelihood comes last, since each experiment needs its own bootstrap, of at most 40 resamples.',
  },
};
