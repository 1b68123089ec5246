import type { NumberParameter } from '../../parameters/parameter.ts';

export type AnyNumberParameter = NumberParameter<string> | NumberParameter;

/** How a parameter's values lie along a range input. */
export function trackOf({ slider = {}, integer, ...range }: AnyNumberParameter) {
  const warp = slider.logarithmic ? Math.log10 : Number;
  const [min, max] = [warp(slider.min ?? range.min), warp(slider.max ?? range.max)];
  const positionOf = (value: number) => Math.min(Math.max(warp(value), min), max);
  return {
    min,
    max,
    step: slider.logarithmic ? 'any' : (slider.step ?? (integer ? 1 : 'any')),
    positionOf,
    /** From 0 at the left end to 1 at the right. */
    shareOf: (value: number) => (positionOf(value) - min) / (max - min),
    valueAt(position: number): number {
      if (!slider.logarithmic && (slider.step || integer)) return position;
      const value = Number((slider.logarithmic ? 10 ** position : position).toPrecision(integer ? 2 : 3));
      return integer ? Math.round(value) : value;
    },
  };
}
