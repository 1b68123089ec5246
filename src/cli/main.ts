#!/usr/bin/env node
import { InputError } from '../parameters/input-error.ts';
import { commandLine } from './commands.ts';
import { causeOf, say } from './terminal.ts';

const given = process.argv.slice(2);
const serves = given.length === 0 || given[0].startsWith('--port');

/** The page offers this remedy as a box to tick. */
const advised = ({ message, setting }: InputError) =>
  setting === 'skipBadRows' && !message.includes('skip-bad-rows')
    ? `${message} Set skip-bad-rows to leave such rows out.`
    : message;

try {
  await commandLine(new URL(import.meta.url)).parseAsync(serves ? ['serve', ...given] : given, {
    from: 'user',
  });
} catch (error) {
  say(`wignerscope: ${error instanceof InputError ? advised(error) : `internal error: ${causeOf(error)}`}`);
  process.exitCode = 1;
}
