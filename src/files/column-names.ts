/** What the name of a column or a file says about the numbers under it. */
import type { PhaseUnit } from '../measurement/recording.ts';

export const PHASE_WORD = /^(phases?|thetas?|phis?|angles?|winkel|fase|θ|ϑ|φ|ϕ)$/;
const QUADRATURE_WORD = /^(quadratures?|quadratur|quads?|voltages?|signal|readings?|homodyne|current)$/;
const CLOCK_WORD = /^(t|time|timestamp|seconds?|index|idx|id|n|no|sample|row|shot|pulse|sequence|unnamed)$/;
const COUNT_WORD =
  /^(counts?|density|densities|probability|probabilities|prob|pdf|frequency|hist|histograms?|occurrences)$/;
const REFERENCE_WORD = /^(ref|reference|fringes?|interference)$/;
/** These name the quadrature beside a phase, but `x,y` names nothing. */
const VALUE_WORD =
  /^(x|y|q|v|values?|data|amplitude|ampl|samples?|volts?|traces?|waveforms?|ch|chan|channel|c|untitled|bins?|cent(er|re)s?|edges?|left|right|positions?)$/;
const FILLER_WORD =
  /^(lo|local|oscillator|in|of|the|measured|raw|normali[sz]ed|norm|snu|arb|units?|mv|s|ms|us|ns|a|b|d|u|list|array|vec|set)$/;

/** What sets the phase, and is no angle. */
const DRIVE_WORD = /^(v|mv|volts?|voltage|piezo|pzt|dac|nm|steps?|index|idx|bin|delay|position)$/;

/** Each unit of angle as a multiple of one that a recording can have. */
const ANGLE_UNITS: [RegExp, { unit: PhaseUnit; factor: number }][] = [
  [/^(pi|π)$/, { unit: 'rad', factor: Math.PI }],
  [/^(deg|degs|degrees?|°|º)$/, { unit: 'deg', factor: 1 }],
  [/^(rad|rads|radians?)$/, { unit: 'rad', factor: 1 }],
  [/^mrad$/, { unit: 'rad', factor: 1e-3 }],
  [/^(turns?|cycles?)$/, { unit: 'rad', factor: 2 * Math.PI }],
];

export const wordsOf = (name: string): string[] =>
  name
    .replace(/(\p{Ll})(\p{Lu}\p{Ll})/gu, '$1 $2')
    .toLowerCase()
    .match(/\p{L}+|°/gu) ?? [];

const VACUUM_WORD = /^(vac|vacuum|vakuum|shotnoise|sn|snl|blocked)$/;

export const soundsLikeVacuum = (name: string) =>
  wordsOf(name.replace(/shot[\s_-]noise/i, 'shotnoise')).some((word) => VACUUM_WORD.test(word));

export const angleUnitOf = (word: string) => ANGLE_UNITS.find(([pattern]) => pattern.test(word))?.[1];

const BRACKETS = /[([]([^()[\]]*)[)\]]/g;

export type Role = 'phase' | 'quadrature' | 'value' | 'clock' | 'count' | 'reference';

/** Undefined if any word is unknown, so that neither "phase error" nor a title is taken for the phase. */
export function roleOf(name: string): Role | undefined {
  const all = wordsOf(name.replace(BRACKETS, ' '));
  const words = all.filter((word) => !FILLER_WORD.test(word) && !angleUnitOf(word));
  const known = [PHASE_WORD, QUADRATURE_WORD, VALUE_WORD, CLOCK_WORD, COUNT_WORD, REFERENCE_WORD];
  if (!words.every((word) => known.some((pattern) => pattern.test(word)))) return undefined;
  if (words.length === 0) return all.some(angleUnitOf) ? 'phase' : undefined;
  // The first word leads: x_theta is a quadrature, and phase_value a phase.
  if (PHASE_WORD.test(words[0])) return 'phase';
  if (words.some((word) => REFERENCE_WORD.test(word))) return 'reference';
  if (COUNT_WORD.test(words.at(-1)!)) return 'count';
  if (words.some((word) => QUADRATURE_WORD.test(word))) return 'quadrature';
  return CLOCK_WORD.test(words[0]) ? 'clock' : 'value';
}

/** The unit in a phase column's name. `foreign` is one that is no angle we know. */
export function unitInColumnName(name: string): { unit?: PhaseUnit; factor: number; foreign?: string } {
  const inBrackets = [...name.matchAll(BRACKETS)].at(-1)?.[1].trim();
  if (/(\/|over|units of)[\s_(]*2[\s_*]*(pi|π)/i.test(name)) return angleUnitOf('turns')!;
  // A bare "2π" may be a range or a unit.
  if (/\d[\s_*×·]*(pi|π)/i.test(name)) return { factor: 1, foreign: inBrackets ?? name };
  const words = wordsOf(name);
  const found = ANGLE_UNITS.find(([pattern]) => words.some((word) => pattern.test(word)));
  const isDrive = words.some((word) => DRIVE_WORD.test(word));
  return found?.[1] ?? { factor: 1, foreign: inBrackets || (isDrive ? name : undefined) };
}

const UNIT_REMARK =
  /(?:phases?|theta|phi|θ|φ)\s*(?:(?:is |are )?(?:given )?in |units?\s*[:=]\s*)((?:units of )?(?:2\s*\*?\s*)?(?:\p{L}+|°))/iu;

/** The unit in a line such as "phase in units of π". */
export function unitInRemark(line: string): string | undefined {
  const words = UNIT_REMARK.exec(line)?.[1];
  return words && wordsOf(words).some((word) => angleUnitOf(word) || DRIVE_WORD.test(word))
    ? words
    : undefined;
}
