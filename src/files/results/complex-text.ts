import { InputError, quoted } from '../../parameters/input-error.ts';

const UNSIGNED = String.raw`(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?`;
const COMPLEX = new RegExp(`^(?:([+-]?${UNSIGNED})(?=[+-]|$))?(?:\\+?([+-]?${UNSIGNED})\\*?[ij])?$`, 'i');

/**
 * Rows of numbers such as `(0.5+0.1j)` or `0.5 - 0.1i`, as NumPy, QuTiP and MATLAB write them. Undefined if the
 * text has no imaginary number.
 */
export function complexRows(name: string, text: string): { re: number[][]; im: number[][] } | undefined {
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(/[#%].*/, ''));
  if (!lines.some((line) => /[\d.]\*?[ij]\b/i.test(line))) return undefined;
  const rows = lines.flatMap((line, i) => {
    // NumPy pads a short real part, as in `0. +0.5j`, and MATLAB puts a space on both sides of the sign.
    const joined = line.replace(/(?<=[\d.]) +([+-]) *(?=[\d.e+-]+ *\*?[ij])/gi, '$1');
    const cells = joined.match(/[^\s,;()[\]{}"]+/g)?.map((cell) => {
      const [whole, re = 0, im = 0] = COMPLEX.exec(cell) ?? [];
      if (whole) return [Number(re), Number(im)];
      throw new InputError(`${name}, line ${i + 1}: expected a complex number, but found ${quoted(cell)}.`);
    });
    return cells ? [cells] : [];
  });
  const [re, im] = [0, 1].map((part) => rows.map((row) => row.map((cell) => cell[part])));
  return { re, im };
}
