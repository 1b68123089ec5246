/** Files that turn up among a lab's data, and that are not read. */
import { InputError } from '../parameters/input-error.ts';

const AS_CSV = 'Export the readings as CSV';

/* eslint-disable no-control-regex */
const FOREIGN: [RegExp, string][] = [
  [/^\xd0\xcf\x11\xe0/, 'an old or password-protected Office file. Save it as .xlsx or CSV'],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*)/, 'a picture, not a table of numbers'],
  [/^%(PDF|!PS)-/, 'a document, not a table of numbers'],
  [/^\s*<(!doctype html|html|\?xml|svg)/i, 'a web page or XML, not a table of numbers'],
  [
    /^(7z\xbc\xaf|Rar!|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar)/s,
    'an archive, but no zip. Unpack it first',
  ],
  [/^(\xff\xfe|\xfe\xff)/, 'UTF-16 text. Save it as UTF-8, which Excel calls "CSV UTF-8"'],
  [/^\x80[\x02-\x05]/, 'a Python pickle. Save the arrays with np.savez'],
  [/^Octave-1-/, 'in Octave’s own binary format. Save it with -v7'],
  [/^TDSm/, `a LabVIEW TDMS file. ${AS_CSV} or .lvm`],
  [/^(PAR1|ARROW1)/, `a Parquet or Arrow table. ${AS_CSV}`],
  [/^(.{0,50}WAVEDESC|..:WFM#|:WFMP|AG10\W)/s, `an oscilloscope’s own waveform file. ${AS_CSV}`],
  [
    /(^|\n|\xbf)(```|~~~)[\w ]*\r?\n\s*(\{\s*"|\[\s*[[{"\d.-])/,
    'JSON inside a Markdown code fence. Remove the fence and any text outside it',
  ],
  [/^version https:\/\/git-lfs/, 'only a pointer to a file in Git LFS. Fetch it with git lfs pull'],
  [/\0/, 'neither text nor a NumPy, MATLAB, HDF5, Excel or zip file'],
];
/* eslint-enable no-control-regex */

/** `start` has a character for each of the file's first bytes. */
export function refuseForeign(name: string, start: string): void {
  const kind = FOREIGN.find(([signature]) => signature.test(start))?.[1];
  if (kind) throw new InputError(`${name} is ${kind}.`);
}
