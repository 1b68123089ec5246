import type { Sequence } from '../sequence.ts';

const cat = 'state=cat:q0=3&eta=0.9&n=500000';

export const bandwidth: Sequence = {
  title: 'Choosing a bandwidth',
  summary: 'In a laboratory there is no true state to compare with. The readings must choose.',
  steps: [
    {
      link: `${cat}&bandwidth=0.25&curve=spectrum`,
      title: 'Listen to the spectrum',
      caption:
        'The last lesson found the best bandwidth by peeking at the truth. Without it, look at the panel called Spectrum. The solid curve is the strength of each frequency in the readings, and the dashed curve is what noise alone would give. The signal falls, then rises again to a bump at t = 6.',
      prediction: {
        question: 'Where should the cut-off go?',
        choices: [
          'In the dip before the bump',
          'On top of the bump',
          'Past the bump, where signal meets noise',
        ],
        correct: 3,
        reveal: 'bandwidth=auto',
        answer:
          'The bump is the cat’s fringes. A frequency is worth keeping as long as it brings more signal than noise, and the Automatic rule estimates that balance from the readings alone. It picks 1/h = 8.4, and its error is within 10% of the best possible.',
      },
      task: 'Cut on top of the bump, at h = 0.167. The fringes come back at only about half their height.',
      controls: ['bandwidth'],
    },
    {
      link: 'state=fock:n=1&eta=0.9&n=5000&extent=4&curve=spectrum',
      title: 'What more readings buy',
      caption:
        'More readings lower the dashed noise floor, so more of the spectrum stands clear of it and the cut-off can move out. For this photon, with 5,000 readings, the rule cuts at 4.3. Notice how steeply the signal falls there, on this logarithmic scale.',
      prediction: {
        question: 'Take 100 times as many readings. How far does the cut-off move?',
        choices: ['It less than doubles', 'It grows about 10 times', 'It grows about 100 times'],
        correct: 1,
        reveal: 'n=500000',
        answer:
          'Only to 5.4. The signal falls like a Gaussian while the gain rises like a Gaussian, so the crossing creeps outwards as the square root of log n. The error still shrinks well, from 0.046 to 0.006, because so little signal lies beyond.',
      },
      task: 'Lower the efficiency. The noise floor curls upwards, and the rule retreats.',
      controls: ['n', 'eta'],
    },
    {
      link: `${cat}&bandwidth=oracle`,
      title: 'Lepski’s cautious rule',
      caption:
        'The oracle, shown now, knows the truth and cuts at 8.5. Lepski’s rule does not. It compares each estimate with all the sharper estimates, and accepts more detail only if they differ by more than noise could explain. For the noise it uses a proven bound, times a factor κ.',
      prediction: {
        question: 'That bound holds for the worst case. Where will Lepski’s rule cut?',
        choices: [
          'Beyond the oracle: too noisy',
          'Short of the oracle: too smooth',
          'Just where the oracle does',
        ],
        correct: 2,
        reveal: 'bandwidth=lepski',
        answer:
          'It cuts at 7.0, with 3 times the oracle’s error. Overrating the noise makes it dismiss some real detail. In return it comes with a theorem: without being told how smooth the state is, its error falls with n nearly as fast as any method’s can.',
      },
      task: 'Change κ. At 10 the rule is so cautious that the fringes are gone.',
      controls: ['kappa'],
    },
    {
      link: 'state=fock:n=1&eta=0.9&n=500000&bandwidth=minimax&extent=6',
      title: 'A formula that never looks',
      caption:
        'Theory also offers the minimax bandwidth, the best for the worst state whose spectrum decays at a given rate β, as n grows without limit. It needs only n, η and β. For the photon it gives 1/h = 4.9, and a sup error below 0.02. Far out, a cat’s spectrum decays at the same rate.',
      formula: String.raw`\frac1h = \sqrt{\frac{\log n}{2(\beta+\gamma)}}`,
      prediction: {
        question: 'Use the same rule on the cat. How does it fare?',
        choices: ['It loses most of the fringes', 'As well as on the photon', 'It drowns in noise'],
        correct: 1,
        reveal: 'state=cat:q0=3',
        answer:
          'It still cuts at 4.9, short of the fringes at 6, and the error is 0.26. The theorem is about the far tail of the spectrum and says nothing of a bump on the way. Rates tell you how errors scale. To choose a bandwidth, look at the data.',
      },
      task: 'Compare the rules. Then take only 2,000 readings: the fringes sink under the noise, and even Automatic misses them.',
      controls: ['bandwidth', 'n'],
    },
  ],
};
