import { expose } from 'comlink';
import { Session } from '../src/engine/session.ts';
import { pool } from './page-pool.ts';

expose(new Session(pool));
