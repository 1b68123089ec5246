import type { Sequence } from '../sequence.ts';

const ideal = 'eta=1&n=200000&extent=6&panel=checks';

export const wigner: Sequence = {
  title: 'The Wigner function',
  summary: 'A quantum state of light, drawn as a landscape that may dip below the ground.',
  steps: [
    {
      link: `${ideal}&state=vacuum&phi=0`,
      title: 'A picture of darkness',
      caption:
        'A mode of light swings like a pendulum, and its field has parts q and p that act as position and momentum. They cannot both be sharp, so a state is no point in the plane but a landscape, the Wigner function W. The map called True state shows it from above, with red for positive and blue for negative; the other maps can wait. Even the vacuum, with no light at all, is a hill of height 0.318.',
      formula: String.raw`W_{\text{vacuum}}(q,p) = \frac{1}{\pi}\, e^{-q^2-p^2}`,
      prediction: {
        question: 'Now switch on a weak laser. What becomes of the hill?',
        choices: ['It grows taller', 'It moves and keeps its shape', 'It spreads out'],
        correct: 2,
        reveal: 'state=coherent:q=3',
        answer:
          'Laser light, a coherent state, is the vacuum’s hill carried away from the origin. Its distance is the wave’s amplitude and its direction is the phase. This hill stands at q = 3 and holds 4.5 photons on average. The volume under W is always 1, like a total probability.',
      },
      task: 'Move the hill around. However bright the light, its width stays that of the vacuum.',
      controls: ['state'],
    },
    {
      link: `${ideal}&state=squeezed:db=0&phi=0`,
      title: 'Squeezing the hill',
      caption:
        'Back to the vacuum. The width of the hill is quantum noise: measure q on many copies of the state and the results scatter, with variance 0.5. A nonlinear crystal can make q quieter than that. The uncertainty principle sets the price.',
      formula: String.raw`\Delta q \,\Delta p \;\ge\; \tfrac12`,
      prediction: {
        question: 'We squeeze the hill to half its width in q. What else changes?',
        choices: ['It becomes twice as wide in p', 'It becomes twice as tall', 'Nothing else'],
        correct: 1,
        reveal: 'state=squeezed:db=6',
        answer:
          'The noise is moved, not removed. With 6 dB of squeezing the product of the widths is still 0.5 and the height is still 0.318. No Wigner function is taller than that, so no state can be packed into a smaller patch of the plane.',
      },
      task: 'Squeeze harder, and watch the peak of the cut below the maps: it stays where it is.',
      controls: ['state'],
    },
    {
      link: `${ideal}&state=fock:n=0&phi=0`,
      title: 'Below the ground',
      caption:
        'So far W could pass for an ordinary probability. But its value at the origin has an exact meaning that no probability has: it is the chance of counting an even number of photons, less the chance of an odd number, over π. The vacuum’s count is always even.',
      formula: String.raw`W(0,0) = \frac{P_{\text{even}} - P_{\text{odd}}}{\pi}`,
      prediction: {
        question: 'Put exactly one photon into the mode. What is W at the origin?',
        choices: ['Positive, but lower', 'Zero', 'Negative'],
        correct: 3,
        reveal: 'state=fock:n=1',
        answer:
          'The count is now always odd, so W(0,0) = −0.318. Around the dip runs a ring, since a state of definite photon number has no phase. No mixture of laser beams can make W negative, so a measured dip is proof of quantum light.',
      },
      task: 'Add photons. The centre changes sign with each, and a new ring appears.',
      controls: ['state'],
    },
    {
      link: `${ideal}&state=cat:q0=4.243,loss=0.5`,
      title: 'This or that, this and that',
      caption:
        'Toss a coin, and send a laser pulse either to q = 3 or to q = −3. The result is a mixture, and its W is the average of the hills, each of height 0.16, with flat ground between them. A Schrödinger cat is made of the same pulses, but in superposition.',
      formula: String.raw`|\text{cat}\rangle \;\propto\; |{+q_0}\rangle + |{-q_0}\rangle`,
      prediction: {
        question: 'How will the cat’s W differ from the mixture’s?',
        choices: [
          'It will not differ',
          'Stripes will appear midway between the hills',
          'The hills will merge',
        ],
        correct: 2,
        reveal: 'state=cat:q0=3',
        answer:
          'The hills stay as they were, and interference fringes appear between them, twice as tall as the hills and negative in every other stripe. The fringes alone tell “and” from “or”. Recovering them from measurements is the task of the rest of this course.',
      },
      task: 'Make the cat larger. The farther apart the hills, the finer the fringes.',
      controls: ['state'],
    },
  ],
};
