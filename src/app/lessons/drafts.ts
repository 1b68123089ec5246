import { create } from 'zustand';
import { start } from './navigation.ts';
import { readSequence, type Sequence, writeSequence } from './sequence.ts';
import { readFile } from './transport.ts';

const PREFIX = 'wignerscope-sequence:';

interface Drafts {
  drafts: Record<string, Sequence>;
  /** Those whose latest edit the browser would not store. */
  unsaved: string[];
}

/** Undefined where storage is forbidden or full, or holds what this release cannot read. */
function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function stored(): Drafts['drafts'] {
  const entries = attempt(() => Object.entries<string>(localStorage)) ?? [];
  return Object.fromEntries(
    entries.flatMap(([key, json]) => {
      const sequence = key.startsWith(PREFIX) && attempt(() => readSequence(json));
      return sequence ? [[key.slice(PREFIX.length), sequence]] : [];
    }),
  );
}

/** The lecturer's sequences. They live outside the page's history, so that Back cannot take typing away. */
export const useDrafts = create<Drafts>(() => ({ drafts: stored(), unsaved: [] }));

addEventListener('storage', () =>
  useDrafts.setState(({ drafts, unsaved }) => ({
    drafts: { ...stored(), ...Object.fromEntries(unsaved.map((id) => [id, drafts[id]])) },
  })),
);

addEventListener(
  'beforeunload',
  (event) => useDrafts.getState().unsaved.length > 0 && event.preventDefault(),
);

export function saveDraft(id: string, sequence: Sequence): void {
  const saved = attempt(() => (localStorage.setItem(PREFIX + id, writeSequence(sequence)), true));
  useDrafts.setState(({ drafts, unsaved }) => ({
    drafts: { ...drafts, [id]: sequence },
    unsaved: [...unsaved.filter((other) => other !== id), ...(saved ? [] : [id])],
  }));
}

export function deleteDraft(id: string): void {
  attempt(() => localStorage.removeItem(PREFIX + id));
  useDrafts.setState(({ drafts: { [id]: deleted, ...drafts }, unsaved }) => ({
    drafts,
    unsaved: unsaved.filter((other) => other !== id),
  }));
}

/** Opens the editor on a sequence, which is kept unless a draft is already the same. */
export function editCopy(sequence: Sequence): void {
  const json = writeSequence(sequence);
  const same = Object.entries(useDrafts.getState().drafts).find(([, draft]) => writeSequence(draft) === json);
  // Names sort by age.
  const draft = same?.[0] ?? Date.now().toString(36);
  saveDraft(draft, sequence);
  start(sequence, { draft });
}

export const openSequenceFile = async (file: File) => editCopy(await readFile(file));
