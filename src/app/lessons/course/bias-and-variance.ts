import type { Sequence } from '../sequence.ts';

const cat = 'state=cat:q0=3&eta=0.9';

export const biasAndVariance: Sequence = {
  title: 'Bias against variance',
  summary: 'An estimate can be wrong by blur or wrong by noise, and curing either feeds the other.',
  steps: [
    {
      link: `${cat}&n=5000&bandwidth=0.25`,
      title: 'Bias: wrong every time',
      caption:
        'The kernel estimator keeps frequencies up to a cut-off 1/h and drops the rest. The bandwidth h sets the finest detail that it can draw. Here the cut-off is 4, there are 5,000 readings, and the cat has lost its fringes: the sup error is 0.30.',
      prediction: {
        question: 'Take 100 times as many readings, with the same bandwidth. What happens to the sup error?',
        choices: ['It falls to a tenth', 'It falls to about half', 'It hardly changes'],
        correct: 3,
        reveal: 'n=500000',
        answer:
          'The speckle is gone, yet the error is still 0.30. The fringes have frequency 6, beyond the cut-off, so they are thrown away however well they were measured. An error that survives averaging over many experiments is called bias. The error map shows just what was dropped.',
      },
      task: 'Change the seed, which repeats the experiment with new readings. The error map keeps its pattern.',
      controls: ['seed'],
    },
    {
      link: `${cat}&n=20000&bandwidth=0.1&map=uncertainty`,
      title: 'Variance: different every time',
      caption:
        'So raise the cut-off to 10. The fringes are let in, and with them a storm of noise. The third map now shows the standard deviation σ of the estimate: how much each point would change from experiment to experiment. At the centre it is 0.10.',
      formula: String.raw`\sigma \propto \frac{1}{\sqrt{n}}`,
      prediction: {
        question: 'Take 4 times as many readings. What happens to the noise?',
        choices: ['It falls to a quarter', 'It falls to half', 'It hardly changes'],
        correct: 2,
        reveal: 'n=80000',
        answer:
          'It is now 0.05, as the colour bar shows. The estimate is an average of independent terms, so its noise falls as the square root of their number n. The square of σ is the variance. Unlike bias, it can be bought off with patience.',
      },
      task: 'Change the seed again. This time the speckle is new with every sample, while the fringes stay.',
      controls: ['seed', 'n'],
    },
    {
      link: `${cat}&n=500000&bandwidth=0.118`,
      title: 'The bottom of the valley',
      caption:
        'The total error has both parts. Raising the cut-off lowers the bias and raises the variance, so the curve of error against 1/h is a valley. We stand at its bottom, at 1/h = 8.5, where the sup error is 0.03.',
      formula: String.raw`\text{mean square error} = \text{bias}^2 + \text{variance}`,
      prediction: {
        question: 'Be greedy, and raise the cut-off to 12.5. How much larger is the error?',
        choices: ['More than 10 times', 'About twice', 'Hardly larger'],
        correct: 1,
        reveal: 'bandwidth=0.08',
        answer:
          'The error is 0.4, larger than the cat itself. There was almost no signal left to gain, and the correction for loss multiplies the noise at the new cut-off by 77. With a lossy detector the far wall of the valley is a cliff.',
      },
      task: 'Walk through the valley, then set the efficiency to 1. Without loss the far side is a gentle slope.',
      controls: ['bandwidth', 'eta'],
    },
    {
      link: 'state=fock:n=1&eta=0.9&n=100000&bandwidth=0.2&extent=4&panel=checks',
      title: 'What an error bar leaves out',
      caption:
        'The photon’s true W(0,0) is −0.318. The kernel estimate under the maps comes with an interval, which here contains the truth. That interval is worked out from the scatter of the readings. The shaded band around the cut shows the same thing at each point.',
      prediction: {
        question: 'Smooth harder, with a bandwidth of 0.35. What does the interval do?',
        choices: [
          'It widens, to cover the blur',
          'It narrows around the truth',
          'It narrows, and misses the truth',
        ],
        correct: 3,
        reveal: 'bandwidth=0.35',
        answer:
          'It now says −0.110 ± 0.002: very precise, and badly wrong. The interval measures variance and knows nothing of bias. A smooth picture with small error bars is no evidence of accuracy. Always ask whether the result holds still when the bandwidth changes.',
      },
      task: 'Lower h slowly. W(0,0) settles near the truth before the noise takes over: that plateau is what to trust.',
      controls: ['bandwidth'],
    },
  ],
};
