import type { Axis } from './figure.ts';
import { formatNumber, scientific } from '../numerics/format.ts';

export interface Tick {
  value: number;
  text: string;
}

/** The step of 1, 2 or 5 times a power of ten that cuts a span into at most `count` parts. */
function roundStep(span: number, count: number): number {
  const power = 10 ** Math.floor(Math.log10(span / count));
  return power * ([1, 2, 5].find((factor) => span / (factor * power) <= count) ?? 10);
}

function multiples(step: number, low: number, high: number): number[] {
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, i) => Number(((first + i) * step).toPrecision(12)));
}

/** Round values along an axis, with at most about `count` gaps between them. */
export function ticksOf({ range, logarithmic, integer, step }: Axis, count: number): Tick[] {
  const [low, high] = [Math.min(...range), Math.max(...range)];
  if (!(high > low && Number.isFinite(high - low))) return [];
  let values: number[];
  if (logarithmic) {
    const decades = Math.log10(high / low);
    const factors = decades < 3 && 3 * decades <= count + 1 ? [1, 2, 5] : [1];
    values = multiples(Math.ceil(decades / (count + 1)), Math.floor(Math.log10(low)), Math.log10(high))
      .flatMap((power) => factors.map((factor) => Number(`${factor}e${power}`)))
      .filter((value) => value >= low && value <= high);
  } else {
    values = multiples(step ?? Math.max(roundStep(high - low, count), integer ? 1 : 0), low, high);
  }
  // A logarithmic axis that needs powers of ten has them throughout, but for 1 and its neighbours.
  const powers = logarithmic && values.some((value) => value < 1e-3 || value >= 1e4);
  return values.map((value) => {
    const [mantissa, power] = value.toExponential().split('e');
    const raised = powers && Math.abs(Number(power)) > 1;
    return {
      value,
      text: raised ? scientific(mantissa, Number(power)) : formatNumber(value, 6, { trim: true }),
    };
  });
}
