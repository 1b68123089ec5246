import type { FileSource } from '../../engine/loaded-files.ts';
import { defaultSettings, type SettingKey } from '../../engine/settings.ts';
import { addressOf, readLink, writeLink } from './link.ts';
import { type Explorer, useExplorer } from './store.ts';

/** Every set of files opened in this tab, so that Back and Forward can return to it. A File is only a handle. */
const sources = new Map<string, FileSource>();

const linkedOf = ({ settings, view, source }: Explorer) => ({ settings, view, fromFiles: !!source });

const hashOf = (state: Explorer) => `#${writeLink(linkedOf(state))}`;

export const currentLink = () => addressOf(linkedOf(useExplorer.getState()));

function record(state: Explorer, how: 'pushState' | 'replaceState') {
  if (state.source) sources.set(state.source.key, state.source);
  history[how](state.source?.key, '', hashOf(state));
}

/** Changes the explorer within the present entry of history, so that Back does not return to it as it was. */
export function amend(changes: Partial<Explorer>): void {
  record({ ...useExplorer.getState(), ...changes }, 'replaceState');
  useExplorer.setState(changes);
}

const LEFT_OUT = 'Part of this link was left out.';

let following = false;

function followLink() {
  const { settings, view, fromFiles, faults } = readLink(location.hash);
  // A link edited by hand has no entry of its own yet, and keeps the files that are open.
  const source = fromFiles
    ? (sources.get(history.state as string) ?? useExplorer.getState().source)
    : undefined;
  const notices = [
    ...(faults.length > 0 ? [LEFT_OUT, ...faults] : []),
    ...(fromFiles && !source
      ? ['This link was made with data files, which a link never holds. Open them again to see its picture.']
      : []),
  ];
  const awaitsFiles = fromFiles && !source && new URLSearchParams(location.hash.slice(1)).has('eta');
  following = true;
  useExplorer.setState({
    settings,
    view,
    source,
    awaitsFiles,
    dragging: false,
    notice: notices.join(' ') || undefined,
  });
  following = false;
  if (!awaitsFiles) record(useExplorer.getState(), 'replaceState');
}

/** Keeps the address and the page in step, with one entry of history for each gesture. */
export function connectHistory(): void {
  followLink();
  addEventListener('popstate', followLink);

  let gestureHasEntry = false;
  useExplorer.subscribe((now, before) => {
    if ((['settings', 'view', 'source', 'dragging'] as const).every((part) => now[part] === before[part]))
      return;
    // Browsers limit how often the address may change, so a gesture writes it at its start and its end.
    if (now.dragging && gestureHasEntry) return;
    const changed =
      !following && (hashOf(now) !== location.hash || now.source?.key !== (history.state ?? undefined));
    // A frame shares its history with the page around it, whose Back button is not ours to take.
    if (changed) record(now, gestureHasEntry || now.view.embed ? 'replaceState' : 'pushState');
    gestureHasEntry = now.dragging && changed;
  });
}

/** Leaves out a value of the link that was well formed but could not be computed with. */
export function leaveOut(key: string | undefined, reason: string): void {
  const { settings, notice = LEFT_OUT } = useExplorer.getState();
  const usual = defaultSettings[key as SettingKey];
  if (key && settings[key as SettingKey] !== usual)
    amend({ settings: { ...settings, [key]: usual }, notice: `${notice} ${reason}` });
}
