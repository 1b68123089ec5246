import { estimators } from '../../estimators/registry.ts';
import { methodNames } from '../../studies/parameters.ts';

export const methodLabels = Object.fromEntries(methodNames.map((name) => [name, estimators[name].label]));

/** The Bayesian methods stand side by side, so the first says “Bayesian” for all. */
const firstBayesian = methodNames.find((name) => methodLabels[name].startsWith('Bayesian'));
export const shortLabels = Object.fromEntries(
  methodNames.map((name) => [
    name,
    name === firstBayesian ? methodLabels[name] : methodLabels[name].replace('Bayesian ', ''),
  ]),
);
