import type { Sequence } from '../sequence.ts';

const ideal = 'eta=1&n=200000&extent=6&bandwidth=0.11';
const projection = `${ideal}&view=watch&scene=projection`;

export const backProjection: Sequence = {
  title: 'Back-projection',
  summary: 'From shadows back to the landscape, by the method of a hospital’s scanner.',
  steps: [
    {
      link: `${projection}&state=coherent:q=3&filtered=false&swept=5`,
      title: 'Smear each shadow back',
      caption:
        'A reading says that the state lay somewhere on a line, but not where along it. The simplest answer is to spread it evenly over the whole line. Doing so with every reading at a given phase smears that marginal back across the plane, as a stripe.',
      formula: String.raw`B(q,p) \propto \int_0^{\pi} \operatorname{pr}(q\cos\varphi + p\sin\varphi \mid \varphi)\, d\varphi`,
      prediction: {
        question: 'Add up the stripes from all phases. What does their sum B look like?',
        choices: ['The true hill', 'A flat plain', 'A hill in the right place, with a wide halo'],
        correct: 3,
        reveal: 'swept=180',
        answer:
          'All the stripes cross at the hill, so the sum peaks there. But each also leaves a trail over the rest of the plane, and the trails add up to a halo that fades only as the inverse of the distance. We have W, badly blurred.',
      },
      task: 'Sweep the phases back and forth, and watch the crossing build up.',
      controls: ['swept'],
    },
    {
      link: `${projection}&state=fock:n=1&filtered=false`,
      title: 'Sharpen before you smear',
      caption:
        'For a photon the blur is fatal. Histograms are never negative, so neither is their sum, and the dip stops at zero. The cure is to filter each histogram first, strengthening its ripples in proportion to their frequency t. In effect each reading is replaced by a kernel K, a spike with negative flanks.',
      formula: String.raw`K(u) = \frac{1}{2\pi}\int_0^{1/h} t\,\cos(ut)\,dt`,
      prediction: {
        question: 'Switch the filter on. What appears at the centre?',
        choices: ['The negative dip, at its true depth', 'The same hole, with sharper edges', 'A peak'],
        correct: 1,
        reveal: 'filtered=true',
        answer:
          'The negative flanks cancel the halo and dig out the dip, to −0.3. This is filtered back-projection, called the kernel estimator here. It is just an average, over all readings, of the kernel laid along each reading’s line.',
      },
      task: 'Sweep the phases again. The stripes now have negative edges, which wipe out the trails of the others.',
      controls: ['swept', 'filtered'],
    },
    {
      link: `${ideal}&view=watch&scene=fourier&state=cat:q0=3&swept=45&phi=45`,
      title: 'Why that filter?',
      caption:
        'Think of W as a sum of plane waves. A shadow keeps just the waves that run in its own direction, so its spectrum is a slice through the spectrum of W. The slices crowd together near the centre and thin out farther away, and the weight t evens that out. So far, phases up to 45° are in.',
      formula: String.raw`\big\langle e^{itX_\varphi} \big\rangle = \widetilde W(t\cos\varphi,\; t\sin\varphi)`,
      prediction: {
        question: 'The cat’s fringes ripple along p. Which slices hold them?',
        choices: ['Those near 0°', 'Those near 90°', 'All of them equally'],
        correct: 2,
        reveal: 'swept=180&phi=90',
        answer:
          'The fringes are a wave along p of frequency 6, the distance between the hills. In the spectrum they are a pair of spots far out on the slice at 90°. Large shapes live near the centre of the spectrum and fine detail far from it.',
      },
      task: 'Sweep slowly through 90°, and see the fringes arrive all at once.',
      controls: ['swept'],
    },
    {
      link: `${ideal}&state=cat:q0=3&phase-count=24`,
      title: 'How many phases?',
      caption:
        'Many laboratories do not scan the phase, but step through a few fixed values. Here 200,000 readings are shared among 24 phases. The middle map is the estimate and the third is its error. The largest error anywhere, the sup error, is below 0.03.',
      prediction: {
        question: 'Share the same number of readings among only 4 phases. What happens to the error?',
        choices: [
          'It falls, as each histogram is better',
          'It stays the same',
          'It grows several times over',
        ],
        correct: 3,
        reveal: 'phase-count=4',
        answer:
          'The sup error rises to 0.16. The hills are smeared round the origin, and faint ghosts appear above and below the fringes. Between the slices the spectrum was never measured, and more readings at the same phases cannot fill the gaps. A larger state has finer detail in angle, and needs more phases.',
      },
      task: 'Find how few phases will do. Then choose the Fock state: it is round, so a single phase is enough.',
      controls: ['phase-count', 'state'],
    },
  ],
};
