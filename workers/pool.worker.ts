import { expose } from 'comlink';
import { inlinePool } from '../src/estimators/tasks.ts';

expose(inlinePool);
