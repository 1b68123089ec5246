import { lazy } from 'react';
import { Icon } from '../icons.tsx';
import { Later } from '../later.tsx';
import { change, useExplorer } from '../state/store.ts';
import type { View } from '../state/view.ts';

const Guide = lazy(() => import('./guide.tsx'));

/** A lesson or a sequence is open. It rests while the list of lessons is shown. */
export const isGuided = ({ lesson, sequence, draft, view }: View) =>
  !!(lesson || sequence || draft) && view !== 'lessons';

/** Stands above the view, and loads the guide when there is something to guide or present. */
export function GuideSlot() {
  const wanted = useExplorer(({ view }) => isGuided(view) || view.present);
  return (
    wanted && (
      <Later>
        <Guide />
      </Later>
    )
  );
}

export function PresentButton() {
  const present = () => change({ view: { present: true, sidebar: !isGuided(useExplorer.getState().view) } });
  return (
    <button type="button" id="present" onClick={present}>
      <Icon name="present" />
      <span>Present</span>
    </button>
  );
}
