const superscript = (power: number) =>
  [...String(power)].map((digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)] ?? '⁻').join('');

export const scientific = (mantissa: string, power: number) =>
  `${mantissa}×10${superscript(power)}`.replace(/^1×/, '');

/** With a true minus sign, and none before a zero. */
export const formatFixed = (value: number, decimals: number) =>
  value
    .toFixed(decimals)
    .replace(/^-(?=[0.]*$)/, '')
    .replace('-', '−');

/** To a number of significant digits. `trim` drops the zeros at the end. */
export function formatNumber(value: number, digits = 3, { trim = false } = {}): string {
  if (!Number.isFinite(value)) return '–';
  if (value === 0) return '0';
  const [mantissa, power] = value
    .toExponential(digits - 1)
    .split('e')
    .map(Number);
  const fixed = (number: number, decimals: number) => {
    const text = formatFixed(number, decimals);
    return trim && decimals > 0 ? text.replace(/\.?0+$/, '') : text;
  };
  if (power >= -3 && power < 5) return fixed(value, Math.max(digits - 1 - power, 0));
  return scientific(fixed(mantissa, digits - 1), power);
}

export const formatCount = (count: number) => Math.round(count).toLocaleString('en-US');
