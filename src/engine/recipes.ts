/** Text that takes a result further: the command that repeats it, and Python that loads it. */
import { calibrationParameters } from '../measurement/calibration/parameters.ts';
import { simulationParameters } from '../measurement/simulation-parameters.ts';
import { optionName } from '../parameters/parameter.ts';
import { shortSpec } from '../quantum/states/spec.ts';
import type { FileNames, Result } from './result.ts';
import { defaultSettings, type SettingKey, type Settings } from './settings.ts';

/** One word of a POSIX shell, whatever it holds. */
const shellWord = (word: string) =>
  /^[\w+./:-][\w+,./:=-]*$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;

/** A matrix from a file is named by that file. */
const specWord = (spec: string) => (/[:,]file=/.test(spec) ? shortSpec(spec) : spec);

/** Words that stay together on a line. */
type Phrase = string[];

function optionPhrases(settings: Partial<Settings>): Phrase[] {
  return Object.entries<unknown>(settings).flatMap(([key, value]) => {
    const option = `--${optionName(key)}`;
    if (typeof value === 'boolean') return value ? [[option]] : [];
    if (value === '' || (key in calibrationParameters && value === defaultSettings[key as SettingKey]))
      return [];
    return [[option, key === 'target' ? specWord(String(value)) : String(value)]];
  });
}

function filePhrases({ readings, ...beside }: FileNames): Phrase[] {
  const path = (name: string) => (/^-./.test(name) ? `./${name}` : name);
  return [
    ...readings.map((name) => [path(name)]),
    ...Object.entries(beside).flatMap(([role, names = []]) => names.map((name) => [`--${role}`, path(name)])),
  ];
}

const LINE = 64;

function command(name: string, ...phrases: Phrase[]): string {
  const lines = [`wignerscope ${name}`];
  for (const phrase of phrases.map((words) => words.map(shellWord).join(' '))) {
    if (lines.at(-1)!.length + phrase.length >= LINE) lines.push(' ');
    lines[lines.length - 1] += ` ${phrase}`;
  }
  return lines.join(' \\\n');
}

/** For a POSIX shell. Undefined if the result does not say where its readings came from. */
export function repeatCommand(
  { settings, files }: Pick<Result, 'settings' | 'files'>,
  out?: string,
): string | undefined {
  const { state, ...options } = settings;
  const output = out ? [['--out', out]] : [];
  if (!state)
    return files && command('reconstruct', ...filePhrases(files), ...optionPhrases(options), ...output);
  if (!options.method) return command('state', [specWord(state)], ...optionPhrases(options), ...output);
  const part = (simulated: boolean) =>
    Object.fromEntries(Object.entries(options).filter(([key]) => key in simulationParameters === simulated));
  return [
    command('simulate', [specWord(state)], ...optionPhrases(part(true))),
    // Simulated readings have no offset, and the page looks for none.
    command('reconstruct', ['-'], ...optionPhrases({ ...part(false), offset: 0, target: state }), ...output),
  ].join(' |\n');
}

export function pythonFor({ rho }: Pick<Result, 'rho'>, file: string): string {
  const matrix = [
    're, im = (np.array(result["rho"][part]) for part in ("re", "im"))',
    'rho = qutip.Qobj(re + 1j * im)  # W is qutip.wigner(rho, axis, axis)',
  ];
  return [
    `import json, numpy as np${rho ? ', qutip' : ''}`,
    '',
    `with open(${JSON.stringify(file)}, "rb") as file:`,
    '    result = json.load(file)',
    'axis = np.array(result["axis"])',
    'W = np.array(result["wigner"], float)  # W[p, q]',
    ...(rho ? matrix : []),
    '',
  ].join('\n');
}
