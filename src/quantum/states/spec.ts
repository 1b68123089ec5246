import { alternatives, InputError, quoted } from '../../parameters/input-error.ts';
import { parseValues } from '../../parameters/parameter.ts';
import { modifiers, states } from './catalogue.ts';

/** A state's name, and a value for each of its keys and for each modifier. */
export interface StateSpec {
  name: string;
  values: Record<string, number>;
}

/** Reads `name` or `name:key=value,key=value`. */
export function parseState(text: string): StateSpec {
  const [head, ...rest] = String(text).toLowerCase().split(':');
  const name = head.trim();
  if (!Object.hasOwn(states, name)) {
    throw new InputError(`There is no state ${quoted(name)}; use ${alternatives(Object.keys(states))}.`);
  }
  const given = new Map<string, string>();
  for (const pair of rest.join(':').split(',')) {
    if (!pair.trim()) continue;
    const [key, value, ...extra] = pair.split('=').map((part) => part.trim());
    if (!value || extra.length)
      throw new InputError(`In the state ${name}, ${quoted(pair)} is not key=value.`);
    if (given.has(key)) throw new InputError(`The state ${name} is given ${quoted(key)} twice.`);
    given.set(key, value);
  }
  const { parameters, bare } = states[name];
  const isBare = ![...given.keys()].some((key) => Object.hasOwn(parameters, key));
  const values = { ...(isBare && bare), ...Object.fromEntries(given) };
  return { name, values: parseValues({ ...parameters, ...modifiers }, values, `The state ${name}`) };
}

/** The spec's text, with the state's first key and every other that is not at its default. */
export function formatState({ name, values }: StateSpec): string {
  const [first] = Object.keys(states[name].parameters);
  const pairs = Object.entries({ ...states[name].parameters, ...modifiers })
    .filter(([key, parameter]) => key in values && (key === first || values[key] !== parameter.default))
    .map(([key]) => `${key}=${values[key]}`);
  return pairs.length ? `${name}:${pairs.join(',')}` : name;
}
