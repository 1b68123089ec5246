import { fromBase64Url, toBase64Url } from '../numerics/base64.ts';
import { Random } from '../numerics/random.ts';
import { InputError } from '../parameters/input-error.ts';

/** Specs are padded to a multiple of this, so that a link's length says nothing of its state. */
const BLOCK = 240;
const CHECK_LENGTH = 6;

const checkOf = (spec: string) =>
  Random.keyed('mystery check', spec).uniform().toFixed(CHECK_LENGTH).slice(-CHECK_LENGTH);

/** Its own inverse. */
function scrambled(bytes: Uint8Array, salt: string): Uint8Array {
  const random = Random.keyed('mystery', salt);
  return bytes.map((byte) => byte ^ (256 * random.uniform()));
}

/**
 * A state spec as text that nobody can read or match with another. This is no cipher: the page has to simulate the
 * state, so the key travels with it.
 */
export function seal(spec: string, salt: string): string {
  const plain = new TextEncoder().encode(checkOf(spec) + spec);
  const padded = new Uint8Array(BLOCK * Math.ceil(plain.length / BLOCK)).fill(' '.charCodeAt(0));
  padded.set(plain);
  return `${salt}.${toBase64Url(scrambled(padded, salt))}`;
}

export function unseal(sealed: string): string {
  const [, salt = '', body = ''] = /^(\w+)\.((?:[\w-]{4})+)$/.exec(sealed) ?? [];
  const bytes = fromBase64Url(body);
  const plain = new TextDecoder().decode(scrambled(bytes, salt)).trimEnd();
  const spec = plain.slice(CHECK_LENGTH);
  if (plain.startsWith(checkOf(spec))) return spec;
  throw new InputError('This mystery link is damaged or cut short. Ask for it again.', 'mystery');
}
