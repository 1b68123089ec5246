/** What Octave's `save` writes unless told otherwise: each variable as text, under lines that describe it. */
import { InputError, quoted } from '../../parameters/input-error.ts';
import type { Tree } from '../arrays/tree.ts';
import { Budget, numbersValue, omitted, sizeOf, type Value } from '../arrays/values.ts';
import type { NamedBytes } from '../table.ts';

const REAL = /^(global )?(float |u?int\d+ )?(scalar|matrix)$/;

export function readOctaveText({ name, bytes }: NamedBytes): Tree {
  const budget = new Budget(name);
  const blocks = new TextDecoder()
    .decode(bytes)
    .split(/^# name: /m)
    .slice(1)
    .values();

  function nextVariable(block: string | undefined, depth: number): [string, Value] {
    if (block === undefined) throw new InputError(`${name} is cut off in its last variable.`);
    const label = /^.*/.exec(block)![0].trim();
    const stated = (key: string) => new RegExp(`^# ${key}: (.*)`, 'm').exec(block)?.[1].trim() ?? '';
    const type = stated('type');
    const words = block.slice(label.length).replace(/^#.*/gm, '').match(/\S+/g) ?? [];
    const rank = Number(stated('ndims'));
    const lengths = rank ? words.splice(0, rank) : [stated('rows') || 1, stated('columns') || 1];
    const shape = lengths.map(Number);
    const inner = (count: number) => {
      const variables: [string, Value][] = [];
      while (variables.length < count)
        variables.push(nextVariable(blocks.next().value, budget.descend(depth)));
      return variables;
    };

    if (type === 'cell') return [label, inner(sizeOf(shape)).map(([, value]) => value)];
    if (type.endsWith('struct')) return [label, Object.fromEntries(inner(Number(stated('length'))))];
    if (type.endsWith('range')) {
      const [base, limit, step] = words.map(Number);
      const length = Math.max(Math.floor((limit - base) / step + 1e-9) + 1, 0) || 0;
      budget.hold([length]);
      const values = Float64Array.from({ length }, (_, k) => base + k * step);
      return [label, numbersValue({ shape: [length], values })];
    }
    if (!REAL.test(type)) return [label, omitted(`Octave’s ${type.slice(0, 30)}`)];
    if (words.length !== sizeOf(shape) || !shape.every((length) => Number.isInteger(length) && length >= 0)) {
      throw new InputError(
        `${name} is cut off or damaged: ${quoted(label)} holds ${words.length} numbers, not ${shape.join(' × ')}.`,
      );
    }
    budget.hold(shape);
    return [label, numbersValue({ shape, values: Float64Array.from(words, Number), fortranOrder: rank > 0 })];
  }

  return { root: Object.fromEntries(Array.from(blocks, (block) => nextVariable(block, 0))), firstIndex: 1 };
}
