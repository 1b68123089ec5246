import { useLayoutEffect } from 'react';
import { Notice } from '../messages.tsx';
import { change, useExplorer } from '../state/store.ts';
import { Editor } from './editor.tsx';
import { CLOSED } from './navigation.ts';
import { useOpened } from './opened.ts';
import { Player } from './player.tsx';
import { PresentBar } from './present.tsx';
// These come last, since they overrule the styles of the parts.
import './guide.css';
import './present.css';

/** The style sheets lay the whole page out from these. */
function useRootAttribute(name: string, value: string | false | undefined) {
  useLayoutEffect(() => {
    if (!value) return;
    document.documentElement.setAttribute(name, value);
    return () => document.documentElement.removeAttribute(name);
  }, [name, value]);
}

export default function Guide() {
  const opened = useOpened();
  const present = useExplorer(({ view }) => view.present);
  const sidebar = useExplorer(({ view }) => view.sidebar);
  const editing = opened?.kind === 'draft' && !present;
  const played = !editing && opened?.sequence?.steps.length ? opened.sequence : undefined;
  // Steps with questions need a column, and bring their own controls. A caption needs only a band.
  const side = !sidebar && played?.steps.some(({ prediction }) => prediction);
  useRootAttribute('data-guide', (played || editing) && (side ? 'side' : 'band'));
  useRootAttribute('data-present', present && (sidebar ? 'settings' : 'alone'));

  return (
    <>
      {present && <PresentBar sequence={played} />}
      {opened?.kind === 'fault' && (
        <Notice text={opened.message} onDismiss={() => change({ view: CLOSED })} />
      )}
      {editing && <Editor sequence={opened.sequence} />}
      {played && <Player sequence={played} isLesson={opened?.kind === 'lesson'} />}
    </>
  );
}
