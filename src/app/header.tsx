import { BLIND_VIEWS, isHidden } from './classroom/parameters.ts';
import { CopyButton } from './controls/copy-button.tsx';
import { Segmented } from './controls/segmented.tsx';
import { ExportButton } from './export/export-button.tsx';
import { Icon } from './icons.tsx';
import { PresentButton } from './lessons/guide-slot.tsx';
import { currentLink } from './state/history.ts';
import { change, useExplorer } from './state/store.ts';
import { viewParameters } from './state/view.ts';

export function Header() {
  const view = useExplorer((state) => state.view.view);
  const hidden = useExplorer((state) => isHidden(state.view));
  const choices = Object.entries(viewParameters.view.choices).filter(
    ([name]) => !hidden || BLIND_VIEWS.includes(name),
  );
  return (
    <header className="masthead">
      <h1>
        <img src="icon.svg" alt="" width={26} height={26} />
        <span>Wignerscope</span>
      </h1>
      <nav aria-label="Views">
        <Segmented
          look="tabs"
          label={viewParameters.view.label}
          choices={Object.fromEntries(choices)}
          value={view}
          onChange={(next) => change({ view: { view: next } })}
        />
      </nav>
      <div className="actions">
        <button type="button" onClick={() => useExplorer.setState({ opening: [] })}>
          <Icon name="open" />
          <span>Open data</span>
        </button>
        <ExportButton />
        <CopyButton icon="link" text={currentLink}>
          Copy link
        </CopyButton>
        <button
          type="button"
          aria-haspopup="dialog"
          onClick={() => useExplorer.setState({ sharing: 'link' })}
        >
          <Icon name="share" />
          <span>Share</span>
        </button>
        <PresentButton />
      </div>
    </header>
  );
}
