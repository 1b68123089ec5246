/** Decimal digits to the nearest double, with no string in between. */

const MAX_POWER = 250;

/** Powers of ten, each as a sum of two doubles. */
const POWER = Float64Array.from({ length: MAX_POWER + 1 }, (_, k) => Number(`1e${k}`));
const POWER_REST = POWER.map((power, k) => Number(10n ** BigInt(k) - BigInt(power)));

/** The largest power of ten that is exactly a double. */
const EXACT_POWER = 22;

/** a·b less its rounded value, exactly (Dekker, 1971). */
function productError(a: number, b: number): number {
  const splitA = 134217729 * a;
  const splitB = 134217729 * b;
  const highA = splitA - (splitA - a);
  const highB = splitB - (splitB - b);
  const lowA = a - highA;
  const lowB = b - highB;
  return highA * highB - a * b + highA * lowB + lowA * highB + lowA * lowB;
}

function throughText(head: number, tail: number, tailDigits: number, exponent: number): number {
  return Number(`${head}${tailDigits ? String(tail).padStart(tailDigits, '0') : ''}e${exponent}`);
}

/** The digits of `head`, then the `tailDigits` digits of `tail`, times 10^exponent. Each part has up to 15 digits. */
export function fromDigits(head: number, tail: number, tailDigits: number, exponent: number): number {
  const high = head * POWER[tailDigits];
  // Where both are exact, one division rounds rightly.
  if (high < 9e15 - tail && exponent <= 0 && exponent >= -EXACT_POWER)
    return (high + tail) / POWER[-exponent];
  if (exponent > 0 || exponent < -MAX_POWER) return throughText(head, tail, tailDigits, exponent);
  const low = productError(head, POWER[tailDigits]) + tail;
  const divisor = POWER[-exponent];
  const quotient = (high + low) / divisor;
  const remainder = high - quotient * divisor - productError(quotient, divisor) + low;
  return quotient + (remainder - quotient * POWER_REST[-exponent]) / divisor;
}
