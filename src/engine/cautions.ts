import type { Fit } from '../measurement/fit.ts';

/** All that a reader is warned of: the method's warnings, and a state that does not fit its readings. */
export const cautionsOf = ({
  warnings,
  fit,
}: {
  warnings: string[];
  fit?: Pick<Fit, 'verdict' | 'summary'>;
}) => [...new Set([...warnings, ...(fit?.verdict === 'poor' ? [fit.summary] : [])])];
