/** A departure counts once it is this many standard errors. */
export const SIGNIFICANT = 5;

export const FALSE_ALARM = 1e-5;
export const FALSE_REFUSAL = 1e-9;
