import type { FileSource } from '../../engine/loaded-files.ts';
import { parseValues } from '../../parameters/parameter.ts';
import { embedKeys } from '../classroom/parameters.ts';
import { amend } from '../state/history.ts';
import { addressOf, readLink, writeLink } from '../state/link.ts';
import { change, useExplorer } from '../state/store.ts';
import { defaultView, type View } from '../state/view.ts';
import { lessonViewParameters } from './parameters.ts';
import { linkOf, type Sequence, type Step } from './sequence.ts';

/** The view's keys with no lesson or sequence open. */
export const CLOSED = parseValues(lessonViewParameters);

/** The keys that belong to the visit, and so to no step. */
const visitKeys = [...Object.keys(CLOSED), ...embedKeys] as (keyof View)[];

const visitOf = (view: View): Partial<View> => Object.fromEntries(visitKeys.map((key) => [key, view[key]]));

/** What is on screen, as a step's link. */
export function currentStepLink(): string {
  const { settings, view, source } = useExplorer.getState();
  return writeLink({ settings, view: { ...view, ...visitOf(defaultView) }, fromFiles: !!source });
}

/** A talk may pass through simulated steps and come back to the lecturer's files. */
let lastFiles: FileSource | undefined;

/** The explorer as a step sets it. */
function explorerAt(step: Step, keys: Partial<View>) {
  const now = useExplorer.getState();
  lastFiles = now.source ?? lastFiles;
  const { settings, view, fromFiles, faults } = readLink(linkOf(step, !!keys.guess));
  const notices = [
    ...(faults.length > 0 ? ['Part of this step was left out.', ...faults] : []),
    ...(fromFiles && !lastFiles
      ? ['This step was made with data files, which a sequence never holds. Open them to see its picture.']
      : []),
  ];
  return {
    settings,
    // The list of lessons has no guide, so a step that led there could not be left.
    view: {
      ...view,
      ...(view.view === 'lessons' && { view: defaultView.view }),
      ...visitOf(now.view),
      ...keys,
    },
    source: fromFiles ? lastFiles : undefined,
    awaitsFiles: fromFiles && !lastFiles,
    notice: notices.join(' ') || undefined,
    dragging: false,
  };
}

/** Goes to a step, counted from 1, and sets any further keys in the same entry of history. */
export function showStep({ steps }: Sequence, step: number, keys: Partial<View> = {}): void {
  const view = { step, guess: 0, ...keys };
  if (steps[step - 1]) useExplorer.setState(explorerAt(steps[step - 1], view));
  else change({ view: { ...view, view: 'explore' } });
}

/** Opens a lesson, a packed sequence or a draft at its start. */
export function start(sequence: Sequence, keys: Partial<View>): void {
  showStep(sequence, 1, { ...CLOSED, ...keys });
  scrollTo(0, 0);
}

export const closeGuide = () => change({ view: { ...CLOSED, view: 'lessons' } });

export const amendView = (keys: Partial<View>) =>
  amend({ view: { ...useExplorer.getState().view, ...keys } });

/** A link typed by hand, such as `#lesson=loss&step=2`, sets nothing but the step, whose own view then applies. */
export function completeBareLink(step: Step): void {
  if (currentStepLink() !== writeLink(readLink(''))) return;
  amend(explorerAt(step, { guess: useExplorer.getState().view.guess }));
}

/** An address that opens a packed sequence at its first step. */
export function sequenceAddress({ steps: [first] }: Sequence, packed: string): string {
  const linked = readLink(linkOf(first));
  const view = { ...linked.view, ...visitOf(defaultView), sequence: packed };
  return addressOf({ ...linked, view });
}
