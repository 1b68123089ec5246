import type { Sequence } from '../sequence.ts';

const photon = 'state=fock:n=1&n=200000&extent=4&panel=checks';

export const loss: Sequence = {
  title: 'What loss does',
  summary: 'Missed photons blur W. Why an efficiency of ½ is hard, and why it is no wall.',
  steps: [
    {
      link: `${photon}&eta=1&assumed-eta=1`,
      title: 'Loss lets the vacuum in',
      caption:
        'A real detector catches only a share η of the light, its efficiency. It acts as a beam splitter that throws the rest away and lets vacuum noise V in through its other port. So each reading Y is shrunk and jittered. For now we do not correct for this: the estimate shows the light as detected.',
      formula: String.raw`Y = \sqrt{\eta}\; X + \sqrt{1-\eta}\; V`,
      prediction: {
        question: 'Lower the efficiency. When does the photon’s negative dip vanish?',
        choices: ['At η = 0.9', 'At η = 0.5', 'Only when no light is left'],
        correct: 2,
        reveal: 'eta=0.5',
        answer:
          'The photon arrives with probability η, and otherwise there is vacuum. At η = 0.5 odd and even counts are equally likely, so W(0,0) is 0.00. This holds far beyond photons: once half the light is lost, no state has any negativity left.',
      },
      task: 'Move the efficiency, and watch the bottom of the cut rise in a straight line as η falls.',
      controls: ['eta'],
    },
    {
      link: 'state=cat:q0=3&n=200000&eta=1&assumed-eta=1&panel=checks',
      title: 'Fine detail goes first',
      caption:
        'Noise added to every reading blurs W, and a blur harms narrow features far more than broad shapes. The cut below runs across the cat’s fringes. Their contrast C falls with the loss at a rate set by the square of the cat’s size.',
      formula: String.raw`C \approx e^{-(1-\eta)\,q_0^2}`,
      prediction: {
        question: 'A good detector misses just 10% of the light. How much of the fringes’ height is left?',
        choices: ['About 90%', 'About 80%', 'About 40%'],
        correct: 3,
        reveal: 'eta=0.9',
        answer:
          'The central fringe drops from 0.31 to 0.13, while the hills hardly change. The lost light could tell an eavesdropper which hill the state was on, and that is enough to spoil the interference. This is decoherence, and it is why large cats are never seen.',
      },
      task: 'Change the cat’s size. At q₀ = 5, less than 10% of the fringes’ height is left.',
      controls: ['state', 'eta'],
    },
    {
      link: `${photon}&eta=0.7&assumed-eta=1&bandwidth=0.2`,
      title: 'Undoing the blur',
      caption:
        'At η = 0.7 the photon’s dip is only −0.12 deep. But we know the blur exactly: once the readings are scaled back up, it has damped each frequency t by a known Gaussian factor. So the filter can multiply each frequency by the inverse of that factor, the gain G.',
      formula: String.raw`G(t) = e^{\gamma t^2}, \qquad \gamma = \frac{1-\eta}{4\eta}`,
      prediction: {
        question: 'Apply this correction to the same readings. What happens to W(0,0)?',
        choices: [
          'The dip returns, with a wider error bar',
          'The dip returns, at no cost',
          'Nothing: what is lost is lost',
        ],
        correct: 1,
        reveal: 'assumed-eta=detector',
        answer:
          'The dip is back at −0.31, but its error bar is about 6 times as wide. The gain cannot tell signal from sampling noise, and raises both: at the highest frequency kept here it is 15. Loss is paid for in readings.',
      },
      task: 'Lower the efficiency to 0.5, and see the noise take over. Then buy the picture back with more readings.',
      controls: ['eta', 'n'],
    },
    {
      link: `${photon}&eta=0.4&assumed-eta=1`,
      title: 'Below a half',
      caption:
        'At η = 0.4 the detected light has a positive centre, W(0,0) = 0.07, and looks quite classical. Worse, below η = ½ the gain grows faster than the photon’s spectrum decays, so the exact formulas that turn readings into photon probabilities diverge. It is tempting to call this a wall.',
      formula: String.raw`e^{\gamma t^2}\, e^{-t^2/4} \to \infty \quad\text{if}\quad \eta < \tfrac12`,
      prediction: {
        question: 'Can these readings still show that the source’s W is negative?',
        choices: ['No, with any number of readings', 'Yes, clearly', 'Only if we assume it is a photon'],
        correct: 2,
        reveal: 'assumed-eta=detector',
        answer:
          'The estimate is −0.17, more than 10 standard errors below zero. The blur damps every frequency but erases none, so we correct those that stand above the noise and drop the rest. That leaves the dip too shallow, and the conclusion rests on knowing η. It is hard, but no wall.',
      },
      task: 'Raise the number of readings. The dip deepens towards the truth, but slowly.',
      controls: ['n', 'eta'],
    },
  ],
};
