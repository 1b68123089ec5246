import type { Sequence } from '../sequence.ts';

const ideal = 'eta=1&n=50000&extent=6';

export const homodyne: Sequence = {
  title: 'Homodyne readings',
  summary: 'What the detector really records: shadows of W, cast in a direction that you choose.',
  steps: [
    {
      link: `${ideal}&view=watch&scene=readings&state=coherent:q=3&n=5000`,
      title: 'The apparatus',
      caption:
        'No instrument reads W directly. Instead the signal meets a strong laser, the local oscillator, on a beam splitter, and the currents of the photodiodes behind it are subtracted. What is left is a single number for each pulse: the field along the direction φ, the oscillator’s phase. It is called a quadrature.',
      formula: String.raw`X_\varphi = Q\cos\varphi + P\sin\varphi`,
      prediction: {
        question: 'Block the signal, so that no light comes in. What does the detector read?',
        choices: ['Exactly zero, every time', 'A steady wave', 'Random values, alike at every phase'],
        correct: 3,
        reveal: 'state=vacuum',
        answer:
          'The readings scatter about zero with variance 0.5. This is no fault of the electronics: the oscillator amplifies the vacuum’s own fluctuations until they can be seen. Laboratories record this shot noise first, and use it as their ruler.',
      },
      task: 'Press Play to watch the readings arrive. Then choose Squeezed: at some phases its band of readings is narrower than the vacuum’s.',
      controls: ['state'],
    },
    {
      link: `${ideal}&state=coherent:q=3&phi=0`,
      title: 'A wave with noise on it',
      caption:
        'Each pulse gives a reading and is destroyed, so the state is prepared again and again while the phase turns. The panel called Readings shows them all. For this laser light they follow a cosine, the classical wave. A vertical slice through them is a histogram, the marginal; at φ = 0° it is centred on 3.',
      formula: String.raw`\langle X_\varphi \rangle = \langle Q\rangle\cos\varphi + \langle P\rangle\sin\varphi`,
      prediction: {
        question:
          'Move the hill from the q axis up to the p axis. Where is the marginal at φ = 0° centred then?',
        choices: ['At zero', 'Where it is now', 'On the negative side'],
        correct: 1,
        reveal: 'state=coherent:q=0,p=3',
        answer:
          'At this phase the detector measures q alone and is blind to p. The cosine has become a sine, and its crest has moved to φ = 90°. A single phase can never locate the state, which is why the phase is scanned.',
      },
      task: 'Turn the phase, and follow the marginal as it slides out to 3 and back.',
      controls: ['phi'],
    },
    {
      link: `${ideal}&view=watch&scene=shadow&state=cat:q0=3&phi=0`,
      title: 'The marginal is a shadow',
      caption:
        'Here is the rule that ties W to experiment. Add up W along every ray at right angles to the direction φ, and you have the probability of each reading: a shadow, as in an X-ray image. Along q, the cat’s shadow is a pair of humps. The fringes cancel, since each ray crosses crests and troughs alike.',
      formula: String.raw`\operatorname{pr}(x \mid 0) = \int W(x,p)\,dp`,
      prediction: {
        question: 'Turn the phase to 90°, so that the hills stand in line. What is the shadow?',
        choices: ['A single smooth hump', 'A hump cut into stripes', 'The same pair of humps'],
        correct: 2,
        reveal: 'phi=90',
        answer:
          'Now the rays run along the fringes, so these survive, and the shadow falls to zero between them. A mixture of the same hills would cast a smooth hump here. The evidence for the superposition lies in a narrow range of phases.',
      },
      task: 'Turn slowly away from 90°. By 60° the stripes have all but gone.',
      controls: ['phi'],
    },
    {
      link: `${ideal}&view=watch&scene=shadow&state=fock:n=0&phi=0&extent=4`,
      title: 'Can a shadow be negative?',
      caption:
        'The vacuum’s shadow is a bell curve, and its likeliest reading is zero. A photon’s W, as you have seen, has a deep negative dip at the origin. Yet its shadow is a probability, which can be checked by counting readings.',
      prediction: {
        question: 'What is the photon’s shadow on the ray that runs straight through the dip?',
        choices: ['Negative', 'Exactly zero', 'At its highest'],
        correct: 2,
        reveal: 'state=fock:n=1',
        answer:
          'The dip cancels the ring exactly. Now reason backwards: this shadow is the same at every phase, so every ray through the origin adds up to nothing. Yet W must be positive somewhere, and some of those rays pass there, so it must also be negative. You have just done tomography in your head.',
      },
      task: 'Try other states and phases. However negative W is, no shadow ever is.',
      controls: ['state', 'phi'],
    },
  ],
};
