import { useEffect, useState } from 'react';
import { Segmented } from './controls/segmented.tsx';
import { ExportButton } from './export/export-button.tsx';
import { Icon } from './icons.tsx';
import { PresentButton } from './lessons/guide-slot.tsx';
import { currentLink } from './state/history.ts';
import { change, useExplorer } from './state/store.ts';
import { viewParameters } from './state/view.ts';

function CopyLink() {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), 1600);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(currentLink());
      setCopied(true);
    } catch {
      useExplorer.setState({ notice: 'The browser would not copy the link. Copy it from the address bar.' });
    }
  };
  return (
    <button type="button" onClick={() => void copy()}>
      <Icon name={copied ? 'check' : 'link'} />
      <span aria-live="polite">{copied ? 'Copied' : 'Copy link'}</span>
    </button>
  );
}

export function Header() {
  const view = useExplorer((state) => state.view.view);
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
          choices={viewParameters.view.choices}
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
        <CopyLink />
        <PresentButton />
      </div>
    </header>
  );
}
