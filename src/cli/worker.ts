import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { inlineStudyPool } from '../studies/tasks.ts';

expose(inlineStudyPool, nodeEndpoint(parentPort!));
