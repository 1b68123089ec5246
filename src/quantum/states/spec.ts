import { alternatives, InputError, quoted } from '../../parameters/input-error.ts';
import { parseValues } from '../../parameters/parameter.ts';
import { modifiers, type StateEntry, states } from './catalogue.ts';

/** A state's name, and a value for each of its keys and for each modifier. */
export interface StateSpec {
  name: string;
  values: Record<string, number>;
  /** A density matrix travels inside its spec, with the name of the file that it came from. */
  matrix?: { file: string; data: string };
}

export const MATRIX = 'matrix';

export const entryOf = (name: string): Omit<StateEntry, 'build'> =>
  name === MATRIX
    ? {
        label: 'From a file',
        explanation: 'A density matrix of your own. The link holds it.',
        parameters: {},
      }
    : states[name];

/** Reads `name` or `name:key=value,key=value`. */
export function parseState(text: string): StateSpec {
  const [head, ...rest] = String(text).split(':');
  const name = head.trim().toLowerCase();
  if (name !== MATRIX && !Object.hasOwn(states, name)) {
    throw new InputError(`There is no state ${quoted(name)}; use ${alternatives(Object.keys(states))}.`);
  }
  const given = new Map<string, string>();
  for (const pair of rest.join(':').split(',')) {
    if (!pair.trim()) continue;
    const [written, value, ...extra] = pair.split('=').map((part) => part.trim());
    const key = written.toLowerCase();
    if (!value || extra.length)
      throw new InputError(`In the state ${name}, ${quoted(pair)} is not key=value.`);
    if (given.has(key)) throw new InputError(`The state ${name} is given ${quoted(key)} twice.`);
    given.set(key, value);
  }
  const take = (key: string) => {
    const value = given.get(key) ?? '';
    given.delete(key);
    return value;
  };
  const own = name === MATRIX && {
    matrix: { file: take('file').replace(/%(25|2C|3D)/g, decodeURIComponent), data: take('data') },
  };
  const { parameters, bare } = entryOf(name);
  const isBare = ![...given.keys()].some((key) => Object.hasOwn(parameters, key));
  const values = { ...(isBare && bare), ...Object.fromEntries(given) };
  return { name, values: parseValues({ ...parameters, ...modifiers }, values, `The state ${name}`), ...own };
}

/** The spec's text, with the state's first key and every other that is not at its default. */
export function formatState({ name, values, matrix }: StateSpec): string {
  const { parameters } = entryOf(name);
  const [first] = Object.keys(parameters);
  const pairs = Object.entries({ ...parameters, ...modifiers })
    .filter(([key, parameter]) => key in values && (key === first || values[key] !== parameter.default))
    .map(([key]) => `${key}=${values[key]}`);
  if (matrix?.file.trim()) pairs.unshift(`file=${matrix.file.replace(/[%,=]/g, encodeURIComponent)}`);
  if (matrix?.data) pairs.push(`data=${matrix.data}`);
  return pairs.length ? `${name}:${pairs.join(',')}` : name;
}

/** A spec for people to read: a matrix keeps its file's name and loses its elements. */
export const shortSpec = (text: string) => text.replace(/[:,]data=[\w-]*/, '');
