/** Options and their help, made from the tables of settings. */
import { Option, type Command } from 'commander';
import { keysInUse, settingParameters, type SettingKey } from '../engine/settings.ts';
import { estimators } from '../estimators/registry.ts';
import { alternatives } from '../parameters/input-error.ts';
import { optionName, type Parameter } from '../parameters/parameter.ts';
import { modifiers, states } from '../quantum/states/catalogue.ts';
import { experimentKeys, methodNames, studyParameters } from '../studies/parameters.ts';
import { collected } from './outputs.ts';

function valuesOf(parameter: Parameter): string {
  if (parameter.kind === 'choice') return alternatives(Object.keys(parameter.choices));
  if (parameter.kind !== 'number') return '';
  const range = parameter.max < 1e9 ? `${parameter.min} to ${parameter.max}` : 'a number';
  return alternatives([range, ...Object.keys(parameter.words ?? {})]);
}

const PLACEHOLDERS = { number: ' <X>', choice: ' <NAME>', text: ' <TEXT>', flag: '' };

/** No default is set here, so that the library can tell what the user gave from what they did not. */
export function optionFor(
  key: string,
  parameter: Parameter,
  byDefault = String(parameter.default || ''),
): Option {
  const placeholder =
    parameter.kind === 'number' && parameter.integer ? ' <N>' : PLACEHOLDERS[parameter.kind];
  const fallback = parameter.default === 0 ? '0' : byDefault;
  const facts = [valuesOf(parameter), fallback && `default: ${fallback}`].filter(Boolean).join('; ');
  const option = new Option(
    `--${optionName(key)}${placeholder}`,
    `${parameter.help}${facts && ` (${facts})`}`,
  );
  return parameter.kind === 'flag' ? option : option.argParser((text) => parameter.parse(text, key));
}

export function addOptions(command: Command, table: Record<string, Parameter>): void {
  for (const [key, parameter] of Object.entries(table)) command.addOption(optionFor(key, parameter));
}

/** A method's own option stands under a heading that says which methods take it. */
function settingOption(key: SettingKey, byDefault?: string): Option {
  const owners = methodNames.filter((method) => key in estimators[method].parameters);
  const option = optionFor(key, settingParameters[key], byDefault);
  return owners.length ? option.helpGroup(`For ${owners.join(', ')}:`) : option;
}

export function addStudyOptions(command: Command): void {
  addOptions(command, studyParameters);
  const everything = { against: 'negativity', methods: methodNames.join() } as const;
  for (const key of ['n' as const, ...experimentKeys(everything)])
    if (key !== 'state') command.addOption(settingOption(key));
}

export function addReconstructionOptions(command: Command): void {
  for (const key of new Set(methodNames.flatMap((method) => keysInUse(method, true)))) {
    // A target may name a file, which is read later.
    if (key === 'target') command.option('--target <SPEC>', settingParameters.target.help);
    else command.addOption(settingOption(key, key === 'eta' ? 'as the file states' : undefined));
    if (key !== 'vacuumVariance') continue;
    command
      .option(
        '--vacuum <FILE>',
        'Readings of the vacuum, which give the units in place of a variance.',
        collected,
      )
      .option('--mode <FILE>', 'The temporal mode that raw traces are projected on.', collected);
  }
}

const row = (name: string, text: string) => `  ${name.padEnd(15)}${text}`.trimEnd();

export const methodsHelp = () =>
  ['\nMethods:', ...Object.entries(estimators).map(([name, { label }]) => row(name, label))].join('\n');

export function statesHelp(): string {
  const keys = (table: Record<string, Parameter>) => {
    const pairs = Object.entries(table).map(([key, parameter]) => `${key}=${parameter.default}`);
    return pairs.length > 6 ? `${Object.keys(table).slice(0, 4).join(', ')}, …` : pairs.join(',');
  };
  return [
    '\nA SPEC is name or name:key=value,key=value. The names, with their defaults:',
    ...Object.entries(states).map(([name, { parameters }]) => row(name, keys(parameters))),
    `Every state also takes ${Object.keys(modifiers).join(', ')}. Angles are degrees.`,
    'A SPEC may also be a file that holds a density matrix, or matrix:file=FILE,key=value.',
  ].join('\n');
}
