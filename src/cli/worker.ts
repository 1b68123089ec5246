import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { inlinePool } from '../estimators/tasks.ts';

expose(inlinePool, nodeEndpoint(parentPort!));
