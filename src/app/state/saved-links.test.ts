import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readLink, writeLink } from './link.ts';

/** Copied from the first release. They must open in every later one, so they are never made again. */
const LINKS = readFileSync(new URL('fixtures/links-1.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n');

test.each(LINKS)('a link of the first release keeps every setting (%#)', (link) => {
  const read = readLink(link);
  expect(read.faults).toEqual([]);
  expect(writeLink(read).split('&')).toEqual(expect.arrayContaining(link.slice(1).split('&')));
});
