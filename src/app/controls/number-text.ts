/** Thin spaces group the digits of large counts. */
export const boxText = (value: number, exact: boolean) =>
  Number.isInteger(value) && Math.abs(value) >= 1e4
    ? value.toLocaleString('en-US').replaceAll(',', '\u202f')
    : String(exact ? value : Number(value.toPrecision(3)));
