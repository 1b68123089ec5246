/** Text that takes a result further: the command that repeats it, and Python that loads it. */
import { calibrationParameters } from '../measurement/calibration-parameters.ts';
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

function optionWords(settings: Partial<Settings>): string[] {
  return Object.entries<unknown>(settings).flatMap(([key, value]) => {
    const option = `--${optionName(key)}`;
    const isUsual = value === defaultSettings[key as SettingKey];
    if (value === '' || (isUsual && (key in calibrationParameters || value === false))) return [];
    if (typeof value === 'boolean') return [value ? option : `--no-${optionName(key)}`];
    return [option, key === 'target' ? specWord(String(value)) : String(value)];
  });
}

function fileWords({ readings, ...beside }: FileNames): string[] {
  const path = (name: string) => (/^-./.test(name) ? `./${name}` : name);
  const options = Object.entries(beside).flatMap(([role, names = []]) =>
    names.flatMap((name) => [`--${role}`, path(name)]),
  );
  return [...readings.map(path), ...options];
}

const command = (...words: string[]) => ['wignerscope', ...words].map(shellWord).join(' ');

/** Undefined if the result does not say where its readings came from. */
export function repeatCommand({ settings, files }: Pick<Result, 'settings' | 'files'>): string | undefined {
  const { state, ...options } = settings;
  if (!state) {
    return files && command('reconstruct', ...fileWords(files), ...optionWords(options));
  }
  if (!options.method) return command('state', specWord(state), ...optionWords(options));
  const part = (simulated: boolean) =>
    Object.fromEntries(Object.entries(options).filter(([key]) => key in simulationParameters === simulated));
  return [
    command('simulate', specWord(state), ...optionWords(part(true))),
    // Simulated readings have no offset, and the page looks for none.
    command('reconstruct', '-', ...optionWords({ ...part(false), offset: 0, target: state })),
  ].join(' |\n  ');
}

export function pythonFor({ rho }: Pick<Result, 'rho'>, file: string): string {
  const loading = `
with open(${JSON.stringify(file)}, encoding="utf-8") as file:
    result = json.load(file)
axis = np.array(result["axis"])
W = np.array(result["wigner"], float)  # W[p, q]`;
  if (!rho)
    return `import json\nimport numpy as np\n${loading}\n# The kernel method gives no density matrix for QuTiP.\n`;
  return `import json\nimport numpy as np\nimport qutip\n${loading}, as qutip.wigner(rho, axis, axis)
rho = qutip.Qobj(np.array(result["rho"]["re"]) + 1j * np.array(result["rho"]["im"]))
`;
}
