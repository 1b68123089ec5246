// The likelihoods' inner loops. They are a module of their own, so that the first picture does not load them.
export { weighCells } from './likelihood.as';
export { diagonalsTimesFactor, factorToDiagonals } from './factor.as';
export { pullSeries, scaleSeries } from './series-chart.as';
export { weighSeries } from './series-state.as';
