import './present-bar.css';
import { type ComponentProps, useEffect, useRef } from 'react';
import { ViewChoice } from '../controls/view-control.tsx';
import { Icon, type IconName } from '../icons.tsx';
import { change, useExplorer } from '../state/store.ts';
import { type Sequence, titleOf } from './sequence.ts';
import { move, Stepper } from './stepper.tsx';

const MOVES: Partial<Record<string, 1 | -1>> = {
  PageDown: 1,
  ArrowRight: 1,
  ArrowDown: 1,
  PageUp: -1,
  ArrowLeft: -1,
  ArrowUp: -1,
};

function leave() {
  change({ view: { present: false, sidebar: false } });
  if (document.fullscreenElement) void document.exitFullscreen();
  requestAnimationFrame(() => document.getElementById('present')?.focus());
}

function useKeys(sequence: Sequence | undefined) {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const { key, altKey, ctrlKey, metaKey, shiftKey, defaultPrevented } = event;
      const target = event.target as Element;
      if (defaultPrevented || altKey || ctrlKey || metaKey || shiftKey) return;
      if (key === 'Escape' && !target.matches('input[type=text]') && !document.querySelector('dialog[open]'))
        leave();
      const by = MOVES[key];
      // Arrows belong to a control that has the focus. A clicker's keys work even after a slider was touched.
      if (!by || !sequence || target.closest(key.startsWith('Page') ? 'dialog' : 'dialog, input, select'))
        return;
      event.preventDefault();
      move(sequence, by);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [sequence]);
}

function BarButton({ icon, label, ...button }: { icon: IconName; label: string } & ComponentProps<'button'>) {
  return (
    <button type="button" title={label} aria-label={label} {...button}>
      <Icon name={icon} />
    </button>
  );
}

export function SettingsToggle() {
  const sidebar = useExplorer(({ view }) => view.sidebar);
  const toggle = () => change({ view: { sidebar: !sidebar } });
  return <BarButton icon="sliders" label="All settings" aria-pressed={sidebar} onClick={toggle} />;
}

const toggleFullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

/** Takes the masthead's place in present mode. */
export function PresentBar({ sequence }: { sequence?: Sequence }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current!.focus(), []);
  useKeys(sequence);
  return (
    <div className="present-bar">
      <h1 ref={heading} tabIndex={-1}>
        {sequence ? titleOf(sequence) : 'Wignerscope'}
      </h1>
      {sequence ? <Stepper sequence={sequence} /> : <ViewChoice name="view" look="tabs" />}
      <SettingsToggle />
      <BarButton
        icon="share"
        label="Share"
        title="Share, or show a QR code"
        aria-haspopup="dialog"
        onClick={() => useExplorer.setState({ sharing: 'link' })}
      />
      {document.fullscreenEnabled && (
        <BarButton icon="fit" label="Fill the screen" onClick={() => void toggleFullScreen()} />
      )}
      <BarButton icon="close" label="Stop presenting" title="Stop presenting (Escape)" onClick={leave} />
    </div>
  );
}
