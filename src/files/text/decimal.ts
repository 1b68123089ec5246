/** Decimal digits to the nearest double, with no string in between. The work is done in numbers.as.ts. */
import bytes from './numbers.generated.ts';

type Globals = Record<
  'TEXT' | 'TEXT_LENGTH' | 'CELLS' | 'CELL_COUNT' | 'POWERS' | 'MAX_POWER' | 'stop',
  { value: number }
>;

interface Numbers extends Globals {
  memory: WebAssembly.Memory;
  nearest(head: number, tail: number, tailDigits: number, exponent: number): number;
  readRows(at: number, end: number, columns: number, most: number, separator: number, mark: number): number;
  readItems(at: number, end: number): number;
  countLines(length: number): number;
}

export const numbers = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as unknown as Numbers;

const powers = new Float64Array(numbers.memory.buffer, numbers.POWERS.value);
for (let k = 0; k <= numbers.MAX_POWER.value; k++) {
  const power = Number(`1e${k}`);
  powers.set([power, Number(10n ** BigInt(k) - BigInt(power))], 2 * k);
}

/** The digits of `head`, then the `tailDigits` digits of `tail`, times 10^exponent. Each part has up to 15 digits. */
export function fromDigits(head: number, tail: number, tailDigits: number, exponent: number): number {
  const value = numbers.nearest(head, tail, tailDigits, exponent);
  if (!Number.isNaN(value)) return value;
  return Number(`${head}${tailDigits ? String(tail).padStart(tailDigits, '0') : ''}e${exponent}`);
}
