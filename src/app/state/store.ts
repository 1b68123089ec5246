import { create } from 'zustand';
import type { FileSource } from '../../engine/loaded-files.ts';
import { defaultSettings, type Settings } from '../../engine/settings.ts';
import { listedMethods } from '../../studies/parameters.ts';
import { isFree } from '../classroom/parameters.ts';
import type { Sharing } from '../classroom/share-dialog.tsx';
import { defaultView, type View } from './view.ts';

export interface Explorer {
  settings: Settings;
  view: View;
  /** The open files. Without them the readings are simulated. */
  source?: FileSource;
  /** A gesture is under way, so scales and extents hold still. */
  dragging: boolean;
  /** What went wrong with a link or a file, until it is dismissed. */
  notice?: string;
  /** The link was made with files that are not open. Its calibration is offered when they are. */
  awaitsFiles?: boolean;
  /** Files being looked at in the dialog. An empty list opens it with none. */
  opening?: File[];
  /** The part of the Share dialog that it opened on. */
  sharing?: Sharing;
}

export const useExplorer = create<Explorer>(() => ({
  settings: defaultSettings,
  view: defaultView,
  dragging: false,
}));

export interface Change {
  settings?: Partial<Settings>;
  view?: Partial<View>;
  source?: FileSource;
}

/** The chosen method joins the others when Compare is opened, and when it is chosen there or in Studies. */
function withChosenMethod(now: Explorer, { settings, view }: Change): Change['view'] {
  const next = { ...now.view, ...view };
  const joins = settings?.method ? ['compare', 'studies'].includes(next.view) : view?.view === 'compare';
  if (!joins || view?.methods) return view;
  const methods = new Set([...listedMethods(next), settings?.method ?? now.settings.method]);
  return { ...view, methods: [...methods].join(',') };
}

function apply({ settings, view, ...rest }: Change, dragging: boolean) {
  view = withChosenMethod(useExplorer.getState(), { settings, view });
  // Files take a mystery's place.
  if (rest.source) view = { ...view, mystery: '', answer: '' };
  useExplorer.setState((now) => ({
    // A saved result has no readings for another view to work on.
    ...(now.source?.saved && view?.view && { source: undefined }),
    ...rest,
    settings: settings ? { ...now.settings, ...settings } : now.settings,
    view: view ? { ...now.view, ...view } : now.view,
    awaitsFiles: now.awaitsFiles && !settings,
    dragging,
  }));
}

/** A change that is a whole gesture, such as a click. */
export function change(what: Change): void {
  settle();
  apply(what, false);
}

/** Shows a notice, or with no text takes it away. */
export const notify = (notice?: string) => useExplorer.setState({ notice });

/** A wheel has no release, so a gesture with nothing pressed ends after this pause. */
const PAUSE_MS = 300;

let pressed = false;
let pause: number | undefined;

/** One move within a gesture, such as a drag. */
export function adjust(what: Change): void {
  const { view } = useExplorer.getState();
  if (Object.keys(what.settings ?? {}).some((key) => key !== 'target' && !isFree(view, key))) return;
  apply(what, true);
  clearTimeout(pause);
  if (!pressed) pause = window.setTimeout(settle, PAUSE_MS);
}

function settle(): void {
  clearTimeout(pause);
  if (useExplorer.getState().dragging) useExplorer.setState({ dragging: false });
}

/** A gesture lasts for as long as a pointer or a key is held. */
export function watchGestures(): void {
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => (pressed = true), true);
  for (const type of ['pointerup', 'pointercancel', 'keyup', 'blur']) {
    addEventListener(type, () => {
      pressed = false;
      settle();
    });
  }
  addEventListener('change', () => pressed || settle());
}
