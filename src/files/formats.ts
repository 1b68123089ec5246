/** From bytes to tables. A format is known by its first bytes, whatever the file is called, and loaded when met. */
import { InputError } from '../parameters/input-error.ts';
import type { Tree, FileArray } from './arrays/tree.ts';
import { refuseForeign } from './foreign.ts';
import { checkFileCount, checkFileSizes } from './limits.ts';
import type { NamedBytes, Progress, Table } from './table.ts';

type Decoder = (file: NamedBytes, progress?: Progress) => Tree | Promise<Tree>;

/* eslint-disable no-control-regex */
const ZIP = /^PK(\x03\x04|\x05\x06)/;
const GZIP = /^\x1f\x8b/;
const HDF5 = /^MATLAB 7\.3|^(|.{512}|.{1024}|.{2048})\x89HDF\r\n/s;
const JSON_START =
  /^(\xef\xbb\xbf)?(\/\/.*[\r\n])*\s*(\{\s*["}]|\[\s*([[{"\]]|(-?[\d.eE+-]+|null|NaN)\s*(,|\]\s*$)))/;

/** The formats that hold named arrays. */
const ARRAY_FORMATS: [RegExp, () => Promise<Decoder>][] = [
  [/^\x93NUMPY/, async () => (await import('./binary/npy.ts')).readNpy],
  [ZIP, async () => (await import('./binary/npy.ts')).readNpz],
  [HDF5, async () => (await import('./binary/hdf5/hdf5.ts')).readHdf5],
  [/^MATLAB 5\.0|^.{124}(\0\x01IM|\x01\0MI)/s, async () => (await import('./binary/mat.ts')).readMat],
  [/^[\0-\x34]\0{3}.{8}[\0\x01]\0{3}.\0{3}[a-z]/is, async () => (await import('./binary/mat.ts')).readMat4],
  [/^(#.*[\r\n]+)?# name: .*\s+# type: /, async () => (await import('./text/octave.ts')).readOctaveText],
];
/* eslint-enable no-control-regex */

const startOf = ({ bytes }: NamedBytes) => String.fromCharCode(...bytes.subarray(0, 2056));

async function zipKind(file: NamedBytes): Promise<'workbook' | 'arrays' | 'folder' | undefined> {
  if (!ZIP.test(startOf(file))) return undefined;
  const paths = (await import('./binary/zip.ts')).zipEntries(file).map(({ path }) => path);
  if (paths.includes('xl/workbook.xml')) return 'workbook';
  if (paths.includes('[Content_Types].xml') || paths.includes('META-INF/manifest.xml'))
    throw new InputError(
      `${file.name} is an office document, but no .xlsx workbook. Save it as one, or as CSV.`,
    );
  const arrays = paths.length > 0 && paths.every((path) => path.endsWith('.npy'));
  return /\.npz$/i.test(file.name) || (arrays && !/\.zip$/i.test(file.name)) ? 'arrays' : 'folder';
}

const MAX_NESTING = 3;

/** The files in a zip or gzip archive, named `a.zip/b.csv`. Any other file, .npz and .xlsx too, stays as it is. */
export async function unpack(archive: NamedBytes, progress?: Progress): Promise<NamedBytes[]> {
  let size = 0;
  async function filesIn(file: NamedBytes, depth: number): Promise<NamedBytes[]> {
    const gzip = GZIP.test(startOf(file));
    if (!gzip && (await zipKind(file)) !== 'folder') {
      if (depth) checkFileSizes([{ name: `${archive.name}, unpacked`, size: (size += file.bytes.length) }]);
      return [file];
    }
    if (depth === MAX_NESTING)
      throw new InputError(`${file.name} lies too deep in archives. Unpack it first.`);
    const report = depth ? undefined : progress;
    if (gzip) return filesIn(await (await import('./binary/inflate.ts')).gunzip(file, report), depth + 1);
    const { unzip, zipEntries } = await import('./binary/zip.ts');
    const entries = zipEntries(file);
    checkFileCount(entries.map(({ path }) => ({ name: `${file.name}/${path}` })));
    const files: NamedBytes[][] = [];
    for (const { name, bytes } of await unzip(file.name, entries, report))
      files.push(await filesIn({ name: `${file.name}/${name}`, bytes }, depth + 1));
    if (files.length === 0) throw new InputError(`${file.name} holds no files.`);
    return files.flat();
  }
  return filesIn(archive, 0);
}

async function readTree(file: NamedBytes, progress?: Progress): Promise<Tree | undefined> {
  const start = startOf(file);
  if (ZIP.test(start) && (await zipKind(file)) !== 'arrays') return undefined;
  const load = ARRAY_FORMATS.find(([signature]) => signature.test(start))?.[1];
  return load && (await load())(file, progress);
}

/** The real and complex arrays of a NumPy, MATLAB or HDF5 file. Undefined for any other format. */
export async function readArrays(file: NamedBytes): Promise<FileArray[] | undefined> {
  const tree = await readTree(file);
  return tree && (await import('./arrays/tree.ts')).arraysIn(file.name, tree);
}

/** A table for each array, sheet or text table in a file that `unpack` has given. */
export async function readTables(file: NamedBytes, progress?: Progress): Promise<Table[]> {
  if (file.bytes.length === 0) throw new InputError(`${file.name} is empty.`);
  const tree = JSON_START.test(startOf(file))
    ? (await import('./text/json.ts')).readJson(file)
    : await readTree(file, progress);
  if (tree) return (await import('./arrays/tree.ts')).tablesIn(file.name, tree);
  if ((await zipKind(file)) === 'workbook')
    return (await import('./binary/xlsx.ts')).readXlsx(file, progress);
  refuseForeign(file.name, startOf(file));
  return (await import('./text/text-table.ts')).readTextTables(file, progress);
}
