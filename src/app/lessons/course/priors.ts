import type { Sequence } from '../sequence.ts';

const cat = 'state=cat:q0=2&eta=0.9&method=mixture&rank=1';
const photon = 'state=fock:n=1,loss=0.3&extent=4';

export const priors: Sequence = {
  title: 'Priors and error bars',
  summary: 'Keep every state that the readings allow, and say honestly how sure you are.',
  steps: [
    {
      link: `${cat}&n=300&prior-only=true&posterior=draws&map=uncertainty`,
      title: 'Before any readings',
      caption:
        'The Bayesian method begins with a prior: a probability for every state, before any data. The middle map shows random draws from ours, each a pure superposition of a few coherent states. Bayes’ rule then weighs each state by its likelihood. The result is the posterior.',
      formula: String.raw`\text{posterior}(\rho) \;\propto\; L(\rho) \times \text{prior}(\rho)`,
      prediction: {
        question: 'Let in just 300 readings of the cat. What will the draws look like?',
        choices: ['As varied as now', 'All cats, differing in detail', 'All exactly the same'],
        correct: 2,
        reveal: 'prior-only=false',
        answer:
          'Every draw is a state that could have given these readings. What they share is known, and what flickers is not. Their mean has a fidelity above 0.9, where the kernel estimate from so few readings stays below 0.7. A prior that suits the state is worth a great deal of data.',
      },
      task: 'Change the number of readings. The more there are, the less the draws flicker.',
      controls: ['n', 'prior-only'],
    },
    {
      link: `${cat}&n=300&panel=posterior&map=negative`,
      title: 'Error bars from draws',
      caption:
        'Any question can now be answered by counting draws. The third map is the share of them in which W is negative. Below is a histogram of their mean photon numbers; the range that holds 95% of them is a credible interval. The draws come from random walks, called chains, which must agree before they are trusted.',
      prediction: {
        question: 'Take 16 times as many readings. How much narrower is that interval?',
        choices: ['Between 3 and 5 times', 'About 16 times', 'No narrower: the prior sets it'],
        correct: 1,
        reveal: 'n=4800',
        answer:
          'It is the square-root law again; read it off the histogram’s axis. As the readings pile up, the likelihood outweighs the prior, and the interval closes in on the true 1.93 photons. In the cat’s troughs, more than 99% of the draws are negative.',
      },
      task: 'Change the seed. The interval moves with the readings, and now and then it should miss the truth.',
      controls: ['seed', 'n'],
    },
    {
      link: `${photon}&eta=0.9&n=1600&method=mixture&rank=2&panel=checks`,
      title: 'A prior that rules out the truth',
      caption:
        'Real sources give mixed states. This source emits a photon 70% of the time, so its true W(0,0) is −0.127. The prior now allows mixtures, and the interval under the maps contains the truth. The last steps used a prior of pure states alone, called rank 1, and it served us well.',
      prediction: {
        question: 'Use that pure prior here. What happens to the interval for W(0,0)?',
        choices: ['It widens, as a warning', 'It stays much the same', 'It narrows, around a wrong value'],
        correct: 3,
        reveal: 'rank=1',
        answer:
          'It lies wholly below −0.25, far from the truth. Data can overrule a prior that finds the truth unlikely, but never a prior that finds it impossible. A credible interval is only as good as its assumptions, so check the fit: here it fails.',
      },
      task: 'Take only 200 readings. The interval still misses the truth, and now the check has too little data to warn you.',
      controls: ['n', 'rank'],
    },
    {
      link: `${photon}&eta=0.8&eta-error=0.03&n=2000&method=maxlik&panel=report`,
      title: 'The error that stays',
      caption:
        'Maximum likelihood gets its error bars another way, the bootstrap: it simulates the experiment many times and sees how the answers scatter. Both kinds describe only the luck of the readings. But our efficiency is itself a measurement, 0.80 ± 0.03. The table’s Systematic column repeats the analysis at both ends of that range.',
      prediction: {
        question: 'Take 100 times as many readings. Which interval for W(0,0) shrinks?',
        choices: ['Only the statistical interval', 'Only the systematic interval', 'Both'],
        correct: 1,
        reveal: 'n=200000',
        answer:
          'The statistical interval is now about ±0.005, while the systematic interval stays at ±0.02 and dominates. From here on, an hour spent calibrating the detector is worth more than a night of readings. A complete result states the method, the efficiency and both kinds of error.',
      },
      task: 'Find how well η must be known for the intervals to match. Then have a friend set you a mystery state, from the list of lessons.',
      controls: ['eta-error', 'n'],
    },
  ],
};
