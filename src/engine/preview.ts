import type { Snapshot } from './analysis.ts';
import type { Request } from './request.ts';
import type { Settings } from './settings.ts';
import { simulationKey } from './sources.ts';

const QUICK_READINGS = 500_000;
const QUICK_GRID = 256;

/** Whether its readings are so many that the first of them get a picture of their own. */
export const hasPreviews = ({ source, settings }: Request) => !source && settings.n > 2 * QUICK_READINGS;

/** Smaller settings for a first picture, if the request's own would lag. The `simulated` readings cost nothing. */
export function quickVersion(request: Request, simulated?: string): Settings | undefined {
  const { settings, mystery, fleeting } = request;
  const fewer = hasPreviews(request) && simulationKey(settings, mystery) !== simulated;
  const coarser = fleeting && settings.grid > 1.5 * QUICK_GRID;
  if (!fewer && !coarser) return undefined;
  return { ...settings, ...(fewer && { n: QUICK_READINGS }), ...(coarser && { grid: QUICK_GRID }) };
}

/** The first picture of a quick run, labelled with how it falls short of the `asked` settings. */
export async function* previewOf(run: AsyncGenerator<Snapshot | undefined, void>, asked: Settings) {
  for await (const snapshot of run) {
    if (!snapshot) {
      yield;
      continue;
    }
    const { n, grid } = snapshot.frame.settings;
    const shortcut = n < asked.n ? `from ${n.toLocaleString('en')} readings` : `on ${grid}² points`;
    const marks = { stage: 'preview', shortcut, progress: { label: `Preview ${shortcut}` } } as const;
    yield { ...snapshot, frame: { ...snapshot.frame, ...marks } };
    return;
  }
}
