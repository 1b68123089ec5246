import { expose } from 'comlink';
import { refusalFrom } from '../src/engine/outcome.ts';
import type { Study } from '../src/studies/ledger.ts';
import type { StudySettings } from '../src/studies/parameters.ts';
import { runStudy } from '../src/studies/run.ts';
import { pool } from './page-pool.ts';

/** Waits for the page to take each snapshot, so that none piles up. The page stops a study by ending this worker. */
async function conduct(settings: StudySettings, show: (study: Study) => Promise<void>) {
  try {
    for await (const study of runStudy(settings, pool)) await show(study);
  } catch (error) {
    return refusalFrom(error);
  }
}

export type Conduct = typeof conduct;

expose(conduct);
