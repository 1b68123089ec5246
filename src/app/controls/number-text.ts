/** Thin spaces group the digits of large counts. */
export const boxText = (value: number, exact: boolean) =>
  Number.isInteger(value) && Math.abs(value) >= 1e4
    ? value.toLocaleString('en-US').replaceAll(',', '\u202f')
    : String(exact ? value : Number(value.toPrecision(3)));

/** Digits in groups of three. */
const GROUPED = /^[+-]?[1-9]\d{0,2}(,\d{3})+$/;

/**
 * A typed number as links write it. People group digits, as the page does, and write decimal commas. Where a comma could
 * be either, as in 1,500 for a value that need not be whole, it stays and is refused.
 */
export function plainNumber(typed: string, integer = false): string {
  const text = typed.replace(/\s/g, '').replaceAll('−', '-');
  if (GROUPED.test(text)) return integer ? text.replaceAll(',', '') : text;
  return integer ? text : text.replace(/^([+-]?\d*),(?=\d+(e[+-]?\d+)?$)/i, '$1.');
}
