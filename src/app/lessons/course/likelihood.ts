import type { Sequence } from '../sequence.ts';

const cat = 'state=cat:q0=2&eta=0.8&n=5000&bootstrap=0';

export const likelihood: Sequence = {
  title: 'Physical states and likelihood',
  summary: 'Ask which real state explains the readings best, and learn what a good fit cannot prove.',
  steps: [
    {
      link: 'state=fock:n=1&eta=0.8&n=2000&extent=4&method=pattern&levels=3&panel=report',
      title: 'Impossible probabilities',
      caption:
        'A state can also be written as a density matrix ρ, whose diagonal holds the probability of each photon number. Each element is the average of a known pattern function of the readings. This is unbiased, and as linear as back-projection. Here it finds a photon, using 3 levels.',
      formula: String.raw`\hat\rho_{jk} = \frac1n \sum_{m} f_{jk}(Y_m)\, e^{i(j-k)\varphi_m}`,
      prediction: {
        question: 'Ask for 6 levels. The new levels are truly empty. What will their estimates be?',
        choices: ['Exactly zero', 'Small, and all positive', 'Noisy, and some negative'],
        correct: 3,
        reveal: 'levels=6',
        answer:
          'The chance of 4 photons comes out as −0.16. An unbiased estimate of nothing has to fall below the truth as well as above it, and the noise grows quickly with the level. No state has negative probabilities: linear methods do not know the rules of quantum mechanics.',
      },
      task: 'Add more levels, and watch the error bars and the map blow up.',
      controls: ['levels'],
    },
    {
      link: `${cat}&panel=report`,
      title: 'The likeliest state',
      caption:
        'Turn the question round. Any candidate ρ predicts how probable each reading was, loss included. The product of these is its likelihood L, and we search the physical states alone for the highest. For comparison, here is the kernel estimate of a small cat from 5,000 readings, with a sup error of 0.13.',
      formula: String.raw`\log L(\rho) = \sum_m \log \operatorname{pr}_\rho(Y_m \mid \varphi_m)`,
      prediction: {
        question: 'Give maximum likelihood the same readings. How large is its error?',
        choices: ['About half as large', 'The same: the data are the same', 'Larger: it is constrained'],
        correct: 1,
        reveal: 'method=maxlik',
        answer:
          'The error falls to 0.06, and no probability is negative. Most patterns of noise correspond to no state at all, so ruling them out is information for free. The overlap with the truth, the fidelity, is 0.94. The price is some bias: noise can now only fill an empty level.',
      },
      task: 'Switch between the methods at several numbers of readings.',
      controls: ['method', 'n'],
    },
    {
      link: `${cat}&method=maxlik&panel=checks`,
      title: 'Does the model fit?',
      caption:
        'The search needs a largest photon number, which plays the part of the bandwidth. Here 9 levels were chosen from the readings. To check a model, compare the counts that it predicts with those observed. The differences, called residuals, are shown below: a featureless speckle means a good fit.',
      prediction: {
        question: 'Allow only 4 levels, too few for this cat. What happens?',
        choices: [
          'The search finds no answer',
          'A physical but wrong state, and patterned residuals',
          'A wrong state, with no sign of trouble',
        ],
        correct: 2,
        reveal: 'levels=4',
        answer:
          'Maximum likelihood always returns a valid state, however poor the candidates. This state has fidelity 0.3, and even the wrong sign at the origin. Looking physical proves nothing. The residuals give it away, and the check reports a poor fit.',
      },
      task: 'Add levels until the pattern dissolves. Having a few too many does little harm.',
      controls: ['levels'],
    },
    {
      link: 'state=fock:n=1,loss=0.4&eta=0.8&n=20000&extent=4&method=maxlik&bootstrap=0&panel=checks',
      title: 'What a good fit cannot prove',
      caption:
        'This source is imperfect: it emits its photon only 60% of the time, and its dip is a modest −0.06. The detector’s efficiency is 0.8, and the analysis has been told so. Suppose that a hopeful experimenter underrates the detector, and corrects for η = 0.5 instead.',
      prediction: {
        question: 'Will the check of the fit catch the mistake?',
        choices: ['Yes: the residuals will show stripes', 'No: the fit will be just as good'],
        correct: 2,
        reveal: 'assumed-eta=0.5',
        answer:
          'The source now seems almost perfect, with W(0,0) = −0.30, and the fit is still good. A poor source before a good detector gives the very same readings as a good source before a poor detector. So η must be measured separately, and reported with every result.',
      },
      task: 'Lower the assumed efficiency further. At 0.48 the photon looks perfect. Even at 0.4 the fit passes, by inventing photon pairs.',
      controls: ['assumed-eta'],
    },
  ],
};
