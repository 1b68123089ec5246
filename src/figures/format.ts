import { formatFixed, formatNumber } from '../numerics/format.ts';
import type { Interval, Measured } from '../quantum/observable.ts';

export const formatSeconds = (seconds: number) =>
  seconds < 0.9995 ? `${Math.max(Math.round(seconds * 1000), 1)} ms` : `${seconds.toFixed(1)} s`;

/** Writes numbers to the place of the interval's half-width: its first digit, or its second after a 1 or 2. */
export function formatterFor(interval?: Interval): (value: number) => string {
  const half = interval ? (interval[1] - interval[0]) / 2 : NaN;
  const decimals = half > 0 ? Math.min(Math.max(-Math.floor(Math.log10(half / 3)), 0), 6) : 3;
  return (value) => (Math.abs(value) < 1e5 ? formatFixed(value, decimals) : formatNumber(value, 2));
}

export const formatInterval = (interval: Interval, format = formatterFor(interval)) =>
  `[${format(interval[0])}, ${format(interval[1])}]`;

/** A value and its 95% interval: "± 0.01" where that is nearly even about it, and otherwise both ends. */
export function formatMeasured({ value, interval }: Measured): { value: string; spread?: string } {
  const format = formatterFor(interval);
  if (!interval || !interval.every(Number.isFinite)) return { value: format(value) };
  const [below, above] = [value - interval[0], interval[1] - value];
  const even = Math.abs(above - below) <= 0.1 * (above + below);
  return {
    value: format(value),
    spread: even ? `± ${format((above + below) / 2)}` : formatInterval(interval),
  };
}
