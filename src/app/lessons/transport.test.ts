import { readFileSync } from 'node:fs';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../parameters/input-error.ts';
import { readLink } from '../state/link.ts';
import { MAX_PACKED, MAX_STEPS } from './parameters.ts';
import { FORMAT, linkOf, readSequence } from './sequence.ts';
import { fileText, pack, readFile, unpack } from './transport.ts';

// People have saved links and files like these two. They must open in every release, so never regenerate them.
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const [savedFile, savedLink] = [fixture('talk.sequence.json'), fixture('talk-link.txt').trim()];
const { format, ...talk } = JSON.parse(savedFile);
const packed = readLink(savedLink).view.sequence;

const fileOf = (content) => new File([content], 'talk.json');

test('the saved link and the saved file open, and so does each of their steps', async () => {
  expect(readLink(savedLink).faults).toEqual([]);
  expect(unpack(packed)).toEqual(talk);
  expect(await readFile(fileOf(savedFile))).toEqual(talk);
  for (const step of talk.steps) expect(readLink(linkOf(step, true)).faults).toEqual([]);
});

test('a file opens as editors save it', async () => {
  const windows = `\ufeff${savedFile.replaceAll('\n', '\r\n')}`;
  expect(await readFile(fileOf(windows))).toEqual(talk);
  for (const encoding of ['latin1', 'utf16le'] as const)
    await expect(readFile(fileOf(Buffer.from(windows, encoding)))).rejects.toThrow('not text in UTF-8');
});

test('any text comes back from a link and from a file, and a link is plain deflate in base64url', async () => {
  const text = fc.string({ unit: 'binary', maxLength: 60 });
  const sequences = fc.record({ title: text, steps: fc.array(fc.record({ link: text, caption: text })) });
  const property = fc.asyncProperty(sequences, async (sequence) => {
    expect(unpack(readLink(`sequence=${pack(sequence)}`).view.sequence)).toEqual(sequence);
    expect(JSON.parse(inflateRawSync(Buffer.from(pack(sequence), 'base64url')))).toEqual({
      format,
      ...sequence,
    });
    expect(await readFile(fileOf(fileText(sequence)))).toEqual(sequence);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a link that is cut short anywhere is refused', () => {
  for (let length = 1; length < packed.length - 2; length += 7)
    expect(() => unpack(packed.slice(0, length)), `${length}`).toThrow('cut short');
});

test('what is too large is refused by the name of its limit', async () => {
  const swollen = deflateRawSync(Buffer.alloc(3e7, ' ')).toString('base64url');
  expect(() => unpack(swollen)).toThrow('limit of 4 MB');
  await expect(readFile(fileOf(new Uint8Array(4e6 + 1)))).rejects.toThrow('limit of 4 MB');
  expect(readLink(`sequence=${'A'.repeat(MAX_PACKED + 1)}`).faults).toEqual([
    expect.stringContaining('60000'),
  ]);
  const noise = fc.sample(fc.uuid(), { seed: 1, numRuns: 4000 }).join();
  expect(pack({ title: '', steps: [{ link: noise, caption: '' }] })).toBe('');
});

const step = { link: '', caption: '' };
const prediction = { question: '', choices: ['a', 'b'], correct: 1, answer: '' };

test.each([
  [{ format: 'wignerscope-sequence/2' }, 'this page reads wignerscope-sequence/1'],
  [{ format: 'wignerscope/1' }, 'not a sequence'],
  [{ title: 7 }, '"title" must be text'],
  [{ steps: {} }, '"steps" must be a list'],
  [{ steps: [step, null] }, 'step 2 must be an object'],
  [{ steps: [step, { link: '' }] }, '"caption" of step 2 is missing'],
  [{ steps: [{ ...step, captoin: '' }] }, 'step 1 has the unknown field "captoin"'],
  [{ steps: [{ ...step, caption: 'x'.repeat(5001) }] }, 'over the limit of 5000 characters'],
  [{ steps: Array(MAX_STEPS + 1).fill(step) }, 'over the limit of 200'],
  [{ steps: [{ ...step, prediction: { ...prediction, correct: 0 } }] }, 'counted from 1'],
  [
    { steps: [{ ...step, prediction: { ...prediction, choices: ['a', 2] } }] },
    'choice 2 of "prediction" of step 1',
  ],
])('a fault is named: %#', (fields, message) => {
  expect(() => readSequence(JSON.stringify({ format: FORMAT, title: '', steps: [], ...fields }))).toThrow(
    message,
  );
});

test('whatever JSON holds, it is read or refused as input', () => {
  const broken = fc.oneof(
    fc.json(),
    fc.string(),
    fc.jsonValue().map((steps) => JSON.stringify({ format, title: '', steps })),
  );
  const property = fc.property(broken, (json) => {
    try {
      expect(readSequence(json).steps).toEqual([]);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
