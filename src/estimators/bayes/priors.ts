import type { Prior } from './sampler.ts';

/** Each prior, loaded when first needed. */
export const priors = {
  mixture: async () => (await import('./mixture/prior.ts')).mixture,
  wilson: async () => (await import('./wilson/prior.ts')).wilson,
  'fock-series': async () => (await import('./fock/prior.ts')).fockSeries,
} satisfies Record<string, () => Promise<Prior<never>>>;

export type PriorName = keyof typeof priors;
