import type { Frame } from './frame.ts';
import type { FileSource } from './loaded-files.ts';
import { keysInUse, type Settings } from './settings.ts';

export interface Request {
  settings: Settings;
  /** Without it the readings are simulated. */
  source?: FileSource;
  /** A sealed state, which is simulated in place of the settings' and shown to nobody. */
  mystery?: string;
  /** Made in the middle of a gesture, so another is likely to follow at once. */
  fleeting?: boolean;
  /** Its observables can wait for a second frame. */
  pictureFirst?: boolean;
  lane?: string;
  /** The `referenceKey` of a frame that the page holds. The first frame does not repeat that reference's map. */
  held?: string;
}

/** The same text for requests that give the same numbers. */
export function identityOf({ settings, source, mystery }: Request): string {
  const values = keysInUse(settings.method, !!source).map((key) => settings[key]);
  return JSON.stringify([source?.key, mystery && [mystery, settings.target], values]);
}

export const referenceKey = ({ reference, settings, grid }: Frame) =>
  [reference?.kind, settings.state, settings.target, grid.extent, grid.size].join();
