import { expose } from 'comlink';
import { inlineStudyPool } from '../src/studies/tasks.ts';

expose(inlineStudyPool);
