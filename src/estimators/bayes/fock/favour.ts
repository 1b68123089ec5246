// The factor by which the prior prefers what labs make most often: 1 + PARITY × Π² + the thermal term.

/** Most sources are even or odd. A cat of any other phase needs only modest fringes to show it. */
const PARITY = 8;

/**
 * Thermal light is amplified vacuum. Without this term, bright sources behind heavy loss and heavy admixtures mimic it
 * about as well, and chains pass only slowly between those explanations.
 */
const THERMAL = 4000;

/** The term grows as this power of 1 − 1/gain. A lower one would take a photon behind heavy loss for faint thermal light. */
export const THERMAL_POWER = 4;

/** The thermal term falls by e for each 1/this of the weight that lies outside the source's vacuum. */
export const THERMAL_SHARPNESS = 10;

export const parityFavour = (parity: number) => 1 + PARITY * parity * parity;

export const parityFavourSlope = (parity: number) => 2 * PARITY * parity;

/** `vacuum` is the share of A's weight on the source's level 0. */
export const thermalFavour = (gain: number, vacuum: number) =>
  gain && THERMAL * (-Math.expm1(-gain)) ** THERMAL_POWER * Math.exp(THERMAL_SHARPNESS * (vacuum - 1));

/** The largest that the whole factor can be, at this gain. */
export const mostFavour = (gain: number) => parityFavour(1) + thermalFavour(gain, 1);
