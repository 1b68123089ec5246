/** Each term, in the singular and as the lessons write it, with its meaning. */
export const glossary: Record<string, string> = {
  'Back-projection':
    'Smearing each marginal back across the plane and adding the smears. With each marginal filtered first, the sum is an estimate of W.',
  Bandwidth: 'The scale h of the finest detail that the kernel estimator keeps. Its inverse is the cut-off.',
  'Beam splitter': 'A partly transparent mirror. It mixes the beams that enter its ports.',
  Bias: 'The part of an error that would remain after averaging over many repeats of the experiment.',
  Bootstrap: 'Error bars found by simulating the experiment many times and analysing each repeat.',
  Cat: 'A superposition of coherent states that lie well apart. Its W has fringes between their hills.',
  Chain:
    'A random walk among states that visits each as often as the posterior says. Independent chains should agree, and R̂ measures whether they do.',
  'Coherent state': 'Ideal laser light: the vacuum’s hill, moved away from the origin.',
  'Credible interval': 'A range that holds a stated share of the posterior’s probability.',
  'Cut-off': 'The highest frequency, 1/h, that the kernel estimator keeps.',
  Decoherence: 'The decay of a superposition into a mixture, as its surroundings learn which part it is in.',
  'Density matrix':
    'The table ρ that describes any state, pure or mixed. Its diagonal holds the probabilities of the photon numbers, and the rest the coherences between them.',
  Efficiency: 'The share η of the light that is detected. What is missed is replaced by vacuum noise.',
  Fidelity:
    'The overlap of states: 1 if they are the same, and 0 if a measurement can always tell them apart.',
  'Fock state': 'A state with an exact number of photons, and no phase.',
  Fringe: 'A stripe of W, positive or negative, made by interference between the parts of a superposition.',
  Gain: 'The factor by which the correction for loss multiplies a frequency, noise and all.',
  'Homodyne detection':
    'Measuring a quadrature by mixing the signal with a local oscillator of the same frequency, and subtracting the photocurrents.',
  Kernel:
    'The function that stands in for each reading in filtered back-projection: a spike with negative flanks.',
  'Lepski’s rule':
    'A choice of bandwidth that takes the smoothest estimate from which no sharper estimate differs by more than noise.',
  Level: 'A photon number that an estimate of the density matrix allows, counted up from the vacuum.',
  Likelihood:
    'The probability of the readings that were observed, seen as a function of the candidate state.',
  'Local oscillator': 'The strong laser beam whose phase φ selects the quadrature that is measured.',
  Marginal:
    'The distribution of the readings at a given phase. Without loss it is the shadow of W in that direction.',
  Minimax: 'Best in the worst case, over a stated class of states.',
  Mixture:
    'A state that is this or that by chance, with no interference. Its W is the average of its parts’.',
  Mode: 'A single shape of the light field, in space and time. It behaves as a harmonic oscillator.',
  Negativity: 'Any region where W is below zero. No mixture of coherent states has it.',
  Oracle: 'The bandwidth with the smallest true error. It needs the true state, so it is only a yardstick.',
  Parity: 'The chance of an even photon count less the chance of an odd count. It equals π W(0,0).',
  'Pattern function':
    'A function of a reading whose average over the data is an element of the density matrix.',
  'Phase space': 'The plane of q and p. Distance from its origin is amplitude, and direction is phase.',
  'Physical state':
    'A density matrix that gives no negative probability for any measurement, and whose probabilities sum to 1.',
  Posterior: 'The probability of each state after the readings: the prior, weighted by the likelihood.',
  Prior: 'The probability given to each state before any readings.',
  Purity: 'The trace of the square of ρ. It is 1 for a pure state, and less for a mixture.',
  Quadrature:
    'The part of the field along a direction φ of phase space. In our units the vacuum’s has variance ½.',
  Rank: 'The fewest pure states that must be mixed to make a state.',
  Residual: 'An observed count less the count that the estimate predicts, in standard deviations.',
  'Shot noise': 'The scatter of the readings when only vacuum comes in.',
  Spectrum: 'The Fourier transform of W or of a marginal: how much of each frequency t it holds.',
  Squeezing:
    'Noise below the vacuum’s in some quadrature, paid for in another. A squeezing of 3 dB halves the variance.',
  'Standard error': 'The standard deviation of an estimate over repeats of the experiment.',
  'Sup error': 'The largest difference between the estimate and the true W, anywhere on the map.',
  Systematic: 'Of an error: caused by the calibration or the model, so that more readings do not reduce it.',
  Tomography: 'Reconstructing an object from its shadows in many directions.',
  Vacuum: 'The state with no photons. Its field still fluctuates.',
  Variance:
    'The mean square scatter about the average. For an estimate, the part of its error that changes with each sample.',
  'Wigner function':
    'A complete picture W(q,p) of a state. Its shadows are the distributions of the quadratures, though it may itself be negative.',
};

/** The terms that a text uses. */
export const termsIn = (text: string) =>
  Object.keys(glossary).filter((term) => new RegExp(`\\b${term}s?\\b`, 'i').test(text));
