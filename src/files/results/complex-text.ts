import { InputError, quoted } from '../../parameters/input-error.ts';

const UNSIGNED = String.raw`(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?`;
const COMPLEX = new RegExp(`^(?:([+-]?${UNSIGNED})(?=[+-]|$))?(?:\\+?([+-]?${UNSIGNED})\\*?[ij])?$`, 'i');

const cellsOf = (line: string): string[] => line.match(/[^\s,;()[\]{}"]+/g) ?? [];

/**
 * Rows of numbers such as `(0.5+0.1j)` or `0.5 - 0.1i`, as NumPy, QuTiP and MATLAB write them. Undefined if the
 * text has no imaginary number.
 */
export function complexRows(name: string, text: string): { re: number[][]; im: number[][] } | undefined {
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(/[#%].*/, ''));
  if (!lines.some((line) => /[\d.]\*?[ij]\b/i.test(line))) return undefined;
  // NumPy pads a short real part, as in `0. +0.5j`, and MATLAB puts a space on both sides of the sign. But both
  // print both parts of every number; elsewhere `0.5 -0.5j` is two.
  const joined = lines.map((line) => line.replace(/(?<=[\d.]) +([+-]) *(?=[\d.e+-]+ *\*?[ij])/gi, '$1'));
  const isPadded = joined.flatMap(cellsOf).every((cell) => /[\d.][+-].*[ij]$/i.test(cell));
  const rows = (isPadded ? joined : lines).flatMap((line, i) => {
    const cells = cellsOf(line).map((cell) => {
      const [whole, re = 0, im = 0] = COMPLEX.exec(cell) ?? [];
      if (whole) return [Number(re), Number(im)];
      throw new InputError(`${name}, line ${i + 1}: expected a complex number, but found ${quoted(cell)}.`);
    });
    return cells.length > 0 ? [cells] : [];
  });
  const [re, im] = [0, 1].map((part) => rows.map((row) => row.map((cell) => cell[part])));
  return { re, im };
}
