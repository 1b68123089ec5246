import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The Firefox that FIREFOX_PATH names, or else Debian's. Undefined if there is neither. */
export const firefoxPath =
  process.env.FIREFOX_PATH ||
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'firefox-esr'))
    .find((path) => existsSync(path));
