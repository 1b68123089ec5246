import { expose } from 'comlink';
import { inlineStudyPool } from '../src/studies/tasks.ts';

onmessage = ({ data: port }: MessageEvent<MessagePort>) => expose(inlineStudyPool, port);
