import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { fromBase64Url, toBase64Url } from '../../numerics/base64.ts';
import { InputError, quoted } from '../../parameters/input-error.ts';
import { MAX_PACKED } from './parameters.ts';
import { readSequence, type Sequence, writeSequence } from './sequence.ts';

const MAX_MEGABYTES = 4;
const MAX_BYTES = MAX_MEGABYTES * 1e6;
const TOO_LARGE = `is over the limit of ${MAX_MEGABYTES} MB for a sequence.`;

/** The sequence as base64url of its deflated JSON, or nothing if no link could hold it. */
export function pack(sequence: Sequence): string {
  const json = strToU8(writeSequence(sequence));
  const packed = toBase64Url(deflateSync(json));
  return packed.length <= MAX_PACKED && json.length <= MAX_BYTES ? packed : '';
}

export function unpack(packed: string): Sequence {
  let json: Uint8Array;
  try {
    json = inflateSync(fromBase64Url(packed), { out: new Uint8Array(MAX_BYTES + 1) });
  } catch {
    throw new InputError(
      'The sequence in this link is damaged or cut short. Copy the whole link again, or ask for its file.',
    );
  }
  if (json.length > MAX_BYTES) throw new InputError(`What this link holds ${TOO_LARGE}`);
  return readSequence(strFromU8(json));
}

export const fileText = (sequence: Sequence) => `${writeSequence(sequence, 2)}\n`;

export const fitsFile = (sequence: Sequence) => strToU8(fileText(sequence)).length <= MAX_BYTES;

export async function readFile(file: File): Promise<Sequence> {
  if (file.size > MAX_BYTES) throw new InputError(`${quoted(file.name)} ${TOO_LARGE}`);
  const json = await file.text();
  if (json.includes('\ufffd'))
    throw new InputError(`${quoted(file.name)} is not a sequence: it is not text in UTF-8.`);
  return readSequence(json);
}
