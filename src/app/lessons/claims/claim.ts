/**
 * What the computation says of a quoted phrase: the value of each number in it, a test that takes those numbers,
 * or, for a phrase with no number, whether it is true.
 */
export type Claim = boolean | number | number[] | ((...quoted: number[]) => boolean);

/** Keyed by the phrase, exactly as the text has it. */
export type Claims = Record<string, Claim>;

const WORDS: Record<string, string> = {
  zero: '0.00',
  ...Object.fromEntries(
    'one two three four five six seven eight nine ten'.split(' ').map((word, i) => [word, `${i + 1}`]),
  ),
  ...{ twice: '2', double: '2', doubles: '2', doubled: '2', triple: '3', dozen: '12' },
  ...{ hundred: '100', thousand: '1000', million: '1000000' },
  ...{ half: '0.5', halves: '0.5', halved: '0.5', quarter: '0.25', tenth: '0.1' },
  ...{ '½': '0.50', '¼': '0.25', '¾': '0.75' },
};

const NUMBER = new RegExp(
  `−?\\d+(?:,\\d{3})*(?:\\.\\d+)?%?|(?<!\\p{L})(?:${Object.keys(WORDS).join('|')})(?!\\p{L})|\\p{N}`,
  'giu',
);

/** Names that are written with digits. */
const NOTATION = /W\(0,0\)|1\/h|q₀/g;

/** Every number in a text, in figures or in words. */
export const numbersIn = (text: string): string[] => text.replace(NOTATION, '').match(NUMBER) ?? [];

/** A number stands for whatever rounds to it, but a whole number for nothing over 5% away. */
function read(written: string): { value: number; slack: number } {
  const figures = (WORDS[written.toLowerCase()] ?? written).replace('−', '-').replace(/[,%]/g, '');
  const scale = written.endsWith('%') ? 0.01 : 1;
  const value = Number(figures);
  const decimals = figures.split('.').at(1)?.length;
  const slack = decimals ? 0.5 * 10 ** -decimals : Math.min(0.5, 0.05 * Math.abs(value) || 0.005);
  return { value: scale * value, slack: scale * slack };
}

/** How far "about" stretches a number. */
const ABOUT = 0.15;

/** Throws if the claim leaves a number of the phrase untested. */
export function holds(phrase: string, claim: Claim): boolean {
  const quoted = numbersIn(phrase).map(read);
  const tested = typeof claim === 'boolean' ? 0 : typeof claim === 'number' ? 1 : claim.length;
  if (tested !== quoted.length)
    throw new Error(`"${phrase}" has ${quoted.length} numbers, and its claim tests ${tested}.`);
  if (typeof claim === 'boolean') return claim;
  if (typeof claim === 'function') return claim(...quoted.map(({ value }) => value));
  const stretch = /\babout\b/i.test(phrase) ? ABOUT : 0;
  return [claim].flat().every((computed, i) => {
    const { value, slack } = quoted[i];
    return Math.abs(computed - value) <= Math.max(slack, stretch * Math.abs(value));
  });
}

/** Each claim that is false or is not in the text, and each number of the text that no claim covers. */
export function faultsIn(text: string, claims: Claims): string[] {
  const faults: string[] = [];
  let uncovered = text;
  for (const [phrase, claim] of Object.entries(claims)) {
    // Whole numbers only: "is 0.1" does not cover "is 0.15".
    const literal = phrase.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
    const pattern = new RegExp(`(?<![−\\d.])${literal}(?![.,]?\\d|%)`);
    if (!pattern.test(uncovered)) faults.push(`Not in the text: "${phrase}"`);
    if (!holds(phrase, claim)) faults.push(`False: "${phrase}", against ${String(claim)}`);
    uncovered = uncovered.replace(pattern, '…');
  }
  return [...faults, ...numbersIn(uncovered).map((number) => `Unchecked: ${number}`)];
}

export const near = (a: number, b: number, within = 1e-4) => Math.abs(a - b) <= within;

export const rising = (values: number[]) => values.every((value, i) => i === 0 || value > values[i - 1]);

export const falling = (values: number[]) => rising(values.toReversed());
