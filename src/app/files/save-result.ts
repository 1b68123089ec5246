import type { Frame } from '../../engine/frame.ts';
import { resultOf } from '../../engine/result.ts';
import { keysInUse } from '../../engine/settings.ts';
import { resultJson } from '../../files/result-json.ts';

/** Downloads a frame as the result file that the command line writes. */
export function saveResult(frame: Frame): void {
  const { method } = frame.settings;
  const result = resultOf(frame, keysInUse(method, frame.reference?.kind !== 'truth'));
  const href = URL.createObjectURL(new Blob([...resultJson(result)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: `wignerscope-${method}.json` }).click();
  // The download reads the blob after this returns.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
