/** A departure counts once it is this many standard errors. */
export const SIGNIFICANT = 5;

/** Those of the scatter about a sinusoid. A third are counted, since readings weigh unequally and are not Gaussian. */
export const degreesAmong = (count: number) => (count - 3) / 3;

/** `SIGNIFICANT`, widened as Student's t is for an error that comes from the scatter of so many readings. */
export function significantAmong(count: number): number {
  const degrees = degreesAmong(count);
  return degrees > 0 ? Math.sqrt(degrees * Math.expm1(SIGNIFICANT ** 2 / degrees)) : Infinity;
}

export const FALSE_ALARM = 1e-5;
export const FALSE_REFUSAL = 1e-9;
