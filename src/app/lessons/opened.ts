import { useMemo } from 'react';
import { alternatives, InputError, quoted } from '../../parameters/input-error.ts';
import { useExplorer } from '../state/store.ts';
import { course } from './course/index.ts';
import { useDrafts } from './drafts.ts';
import { isGuided } from './guide-slot.tsx';
import type { Sequence } from './sequence.ts';
import { unpack } from './transport.ts';

export type Opened =
  | { kind: 'lesson' | 'link' | 'draft'; sequence: Sequence }
  | { kind: 'fault'; message: string; sequence?: undefined };

const fault = (message: string): Opened => ({ kind: 'fault', message });

function fromLink(lesson: string, packed: string): Opened {
  if (Object.hasOwn(course, lesson)) return { kind: 'lesson', sequence: course[lesson] };
  if (lesson) return fault(`There is no lesson ${quoted(lesson)}; use ${alternatives(Object.keys(course))}.`);
  if (!packed)
    return fault('This link names a sequence that is not kept in this browser. Ask its author for its file.');
  try {
    const sequence = unpack(packed);
    return sequence.steps.length > 0
      ? { kind: 'link', sequence }
      : fault('The sequence in this link has no steps.');
  } catch (error) {
    if (error instanceof InputError) return fault(error.message);
    throw error;
  }
}

/** What the link opens. This browser's own draft comes first, since the link may hold an older copy of it. */
export function useOpened(): Opened | undefined {
  const guided = useExplorer(({ view }) => isGuided(view));
  const lesson = useExplorer(({ view }) => view.lesson);
  const packed = useExplorer(({ view }) => view.sequence);
  const id = useExplorer(({ view }) => view.draft);
  const draft = useDrafts(({ drafts }) => (Object.hasOwn(drafts, id) ? drafts[id] : undefined));
  return useMemo(() => {
    if (guided) return draft ? { kind: 'draft', sequence: draft } : fromLink(lesson, packed);
  }, [guided, draft, lesson, packed]);
}

/** The number of the step shown, from 1, or 0 if there is none. */
export const useStepNumber = ({ steps }: Sequence) =>
  useExplorer(({ view }) => Math.min(view.step, steps.length));
