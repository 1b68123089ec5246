import { BLIND_VIEWS, isHidden } from './classroom/parameters.ts';
import { CopyButton } from './controls/copy-button.tsx';
import { ViewChoice } from './controls/view-control.tsx';
import { ExportButton } from './export/export-button.tsx';
import { Icon } from './icons.tsx';
import { PresentButton } from './lessons/guide-slot.tsx';
import { currentLink } from './state/history.ts';
import { useExplorer } from './state/store.ts';

export function Header() {
  const hidden = useExplorer((state) => isHidden(state.view));
  return (
    <header className="masthead">
      <h1>
        <img src="icon.svg" alt="" width={26} height={26} />
        <span>Wignerscope</span>
      </h1>
      <nav aria-label="Views">
        <ViewChoice name="view" look="tabs" only={hidden ? BLIND_VIEWS : undefined} />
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
