import type { Atom, WaveFunction, WilsonCoefficient } from '../estimators/bayes/diagnostics.ts';
import { banded, type Figure, type Ink, type Mark, rangeAround, seriesInk, spanOf } from './figure.ts';
import { formatCount, formatNumber } from '../numerics/format.ts';

/** More points than this in a trace only fill it in. */
const TRACE_POINTS = 300;

const truthMark = (truth: number | undefined, along: 'x' | 'y'): Mark[] =>
  truth === undefined
    ? []
    : [{ kind: 'rule', [along]: truth, ink: 'reference', dashed: true, label: 'truth' }];

export function traceFigure(chains: Float64Array[], label: string, truth?: number): Figure {
  const length = Math.max(...chains.map((chain) => chain.length));
  const stride = Math.ceil(length / TRACE_POINTS);
  const marks = chains.map((chain, index): Mark => {
    const x = Array.from({ length: Math.ceil(chain.length / stride) }, (_, i) => i * stride);
    return { kind: 'line', x, y: x.map((at) => chain[at]), thin: true, ink: seriesInk(index) };
  });
  const [low, high] = spanOf(...chains).map((end) => formatNumber(end));
  return {
    x: { label: 'draw', range: [0, Math.max(length, 10)], integer: true },
    y: { label, range: drawRange(chains, truth) },
    marks: [...marks, ...truthMark(truth, 'y').map((mark) => ({ ...mark, label: undefined }))],
    summary: `${chains.length} chains of ${formatCount(length)} draws, in which ${label} runs from ${low} to ${high}.`,
  };
}

/** Holds the draws and the truth. A constant, such as a pure state's purity, gets a range wider than its rounding. */
function drawRange(chains: Float64Array[], truth?: number) {
  const [low, high] = spanOf(...chains, [truth ?? NaN]);
  return rangeAround(high - low < 1e-6 ? [low - 0.01, high + 0.01] : [low, high]);
}

export function histogramFigure(chains: Float64Array[], label: string, truth?: number): Figure {
  const range = drawRange(chains, truth);
  const total = chains.reduce((sum, chain) => sum + chain.length, 0);
  const bins = Math.min(Math.ceil(Math.sqrt(total)) + 4, 48);
  const width = (range[1] - range[0]) / bins;
  const counts = new Float64Array(bins);
  for (const chain of chains) for (const value of chain) counts[Math.floor((value - range[0]) / width)]++;
  const x = counts.map((_, bin) => range[0] + (bin + 0.5) * width);
  return {
    x: { label, range },
    y: { label: 'draws', range: rangeAround([0], counts), integer: true },
    marks: [
      { kind: 'bars', x, y: counts, width, ink: 'estimate', label: 'all chains' },
      ...truthMark(truth, 'x'),
    ],
    summary: `A histogram of ${label} over ${formatCount(total)} draws, highest at ${formatNumber(x[counts.indexOf(Math.max(...counts))])}.`,
  };
}

function plane(extent: number, marks: Mark[], summary: string): Figure {
  const axes: Mark[] = [
    { kind: 'rule', x: 0, ink: 'data', dashed: true },
    { kind: 'rule', y: 0, ink: 'data', dashed: true },
  ];
  const range = [-extent, extent] as const;
  return {
    x: { label: 'q', range },
    y: { label: 'p', range },
    square: true,
    marks: [...axes, ...marks],
    summary,
  };
}

/** The area of a disc is in proportion to a weight of at most 1. */
const radiusOf = (weight: number) => 1 + 13 * Math.sqrt(weight);

/** One draw's coherent states, a colour for each pure state, over where the other draws had theirs. */
export function atomsFigure(draws: Atom[][], shown: number, extent: number): Figure {
  const discs = (atoms: Atom[], ink: Ink, radius: (weight: number) => number, label?: string): Mark => ({
    kind: 'points',
    label,
    x: atoms.map(({ q }) => q),
    y: atoms.map(({ p }) => p),
    radii: atoms.map(({ weight }) => radius(weight)),
    ink,
  });
  const atoms = draws[shown];
  const components = [...new Set(atoms.map(({ component }) => component))].map((index) =>
    discs(
      atoms.filter(({ component }) => component === index),
      seriesInk(index),
      radiusOf,
      index ? undefined : 'one draw',
    ),
  );
  const summary = `The ${atoms.length} coherent states of one draw, placed in phase space and sized by their weights.`;
  return plane(extent, [discs(draws.flat(), 'data', () => 1.8, 'recent draws'), ...components], summary);
}

/** Each Wilson function at its two places in phase space, a colour for each shell. */
export function latticeFigure(lattice: WilsonCoefficient[]): Figure {
  const spacing = Math.sqrt(2 * Math.PI);
  const places = lattice.flatMap(({ l, m, ...rest }) =>
    (l ? [l, -l] : [0]).map((row) => ({ ...rest, q: spacing * m, p: spacing * row })),
  );
  const marks = [...new Set(places.map(({ shell }) => shell))].map((shell): Mark => {
    const own = places.filter((place) => place.shell === shell);
    const radii = own.map(({ weight }) => radiusOf(weight));
    return {
      kind: 'points',
      x: own.map(({ q }) => q),
      y: own.map(({ p }) => p),
      radii,
      ink: seriesInk(shell - 1),
      label: `shell ${shell}`,
    };
  });
  const reach = Math.max(...places.map(({ q, p }) => Math.max(Math.abs(q), Math.abs(p))));
  return plane(
    reach + spacing / 2,
    marks,
    `${lattice.length} Wilson functions on their lattice, sized by their mean squared coefficients.`,
  );
}

export function waveFunctionFigure({ q, re, im }: WaveFunction): Figure {
  const unlabelledBands = (mark: Mark) => (mark.kind === 'band' ? { ...mark, label: undefined } : mark);
  return {
    x: { label: 'q', range: spanOf(q) },
    y: { label: 'ψ', range: rangeAround(re.value, re.low, re.high, im.value, im.low, im.high) },
    marks: [...banded(q, re, 'real'), ...banded(q, im, 'imaginary', 'series1').map(unlabelledBands)],
    summary: `The wave function with its 95% bands, up to a global phase. Its real part reaches ${formatNumber(spanOf(re.value)[1])}.`,
  };
}
