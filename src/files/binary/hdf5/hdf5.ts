/** HDF5 files, among them MATLAB's -v7.3 and Octave's -hdf5. */
import type { NamedBytes, Progress } from '../../table.ts';
import type { Tree } from '../../arrays/tree.ts';
import { readElements } from '../elements.ts';
import { MATLAB_OBJECT } from '../mat.ts';
import { Budget, Leaf, omitted, sizeOf, type Value } from '../../arrays/values.ts';
import { readBytes, readSpace } from './dataset.ts';
import { readDatatype, REFERENCES } from './datatype.ts';
import { Hdf5File, MESSAGE } from './file.ts';
import { membersOf } from './groups.ts';

const MATLAB_DATA = /^(double|single|u?int\d+|cell|struct)$/;
const MATLAB_OTHER: Record<string, string> = { char: 'text', logical: 'true and false' };

/** Where MATLAB keeps what cells and objects point to. */
const MATLAB_STORES = ['#refs#', '#subsystem#'];

/** What a MATLAB variable is, if it has no numbers for us. */
function matlabOmission(attributes: Map<string, string>): string | undefined {
  if (attributes.has('MATLAB_empty')) return 'an empty array';
  if (attributes.has('MATLAB_sparse')) return 'a sparse matrix';
  const kind = attributes.get('MATLAB_class');
  return kind === undefined || MATLAB_DATA.test(kind) ? undefined : (MATLAB_OTHER[kind] ?? MATLAB_OBJECT);
}

export async function readHdf5(source: NamedBytes, progress?: Progress): Promise<Tree> {
  const file = new Hdf5File(source);
  const budget = new Budget(source.name);
  const visited = new Set<number>();
  /** MATLAB and Octave write their arrays by columns, with the axes reversed. */
  let byColumns = String.fromCharCode(...source.bytes.subarray(0, 6)) === 'MATLAB';

  async function readDataset(address: number, depth: number): Promise<Value> {
    const space = readSpace(file, file.messages(address, MESSAGE.dataspace)[0]);
    const [type] = file.messages(address, MESSAGE.datatype).map((message) => readDatatype(message));
    if (!type) return omitted('of a type that is stored elsewhere');
    if (sizeOf(space.shape) === 0) return omitted('an empty array');
    const cell = byColumns && type.kind === 'other' && type.what === REFERENCES;
    if (type.kind === 'other' && !cell) return omitted(type.what);
    new Budget(source.name).hold(space.shape); // Before its chunks are unpacked.
    const bytes = await readBytes(file, { ...space, address, elementSize: type.size }, budget, progress);
    if (bytes instanceof Leaf) return bytes;
    const shape = byColumns ? space.shape.toReversed() : space.shape;
    if (!cell) return readElements({ bytes, type, shape, fortranOrder: byColumns }, budget);
    const items: Value[] = [];
    for (const references = file.at(address).unpacked(bytes); references.left;)
      items.push(await readObject(file.address(references), depth));
    return items;
  }

  async function readObject(address: number | undefined, outerDepth: number): Promise<Value> {
    if (address === undefined) return omitted('a link');
    const attributes = file.attributes(address);
    const omission = matlabOmission(attributes);
    if (omission || visited.has(address)) return omitted(omission ?? 'a link');
    visited.add(address);
    const depth = budget.descend(outerDepth);
    if (file.messages(address, MESSAGE.dataspace).length) return readDataset(address, depth);

    const members = membersOf(file, address).filter(({ name }) => !MATLAB_STORES.includes(name));
    if (attributes.has('OCTAVE_NEW_FORMAT')) {
      byColumns = true;
      return readOctaveVariable(new Map(members.map((member) => [member.name, member.address])), depth);
    }
    const entries: [string, Value][] = [];
    for (const member of members) entries.push([member.name, await readObject(member.address, depth)]);
    return Object.fromEntries(entries);
  }

  /** A group of a `type` and a `value`. Text and truth values are stored as numbers. */
  async function readOctaveVariable(parts: Map<string, number | undefined>, depth: number): Promise<Value> {
    const address = file.at(parts.get('type')).at;
    const [type] = file.messages(address, MESSAGE.datatype).map((message) => readDatatype(message));
    const bytes = await readBytes(file, { address, shape: [], limits: [], elementSize: type?.size }, budget);
    const kind = bytes instanceof Leaf ? '' : file.at(address).unpacked(bytes).text(bytes.length);
    const numeric = /^(scalar struct|(float |complex |u?int\d+ )*(scalar|matrix))$/;
    return numeric.test(kind)
      ? readObject(parts.get('value'), depth)
      : omitted(`Octave’s ${kind}; save it with -v7`);
  }

  const root = await readObject(file.root, 0);
  return { root, firstIndex: byColumns ? 1 : 0 };
}
