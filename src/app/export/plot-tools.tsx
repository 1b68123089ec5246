import './plot-tools.css';
import {
  type KeyboardEvent,
  memo,
  type MouseEvent,
  type RefObject,
  useEffect,
  useRef,
  useState,
} from 'react';
import type { Figure } from '../../figures/figure.ts';
import { IconButton } from '../icons.tsx';
import { notify } from '../state/store.ts';
import type { PlotFormat } from './save-plot.ts';

const panelOf = ({ currentTarget }: MouseEvent) => currentTarget.closest('.panel')!;

function toggleFullScreen(event: MouseEvent) {
  const panel = panelOf(event);
  void (panel.matches(':fullscreen') ? document.exitFullscreen() : panel.requestFullscreen());
}

const Tools = memo(function Tools({
  shown,
  raised,
}: {
  shown?: RefObject<Figure | undefined>;
  raised: boolean;
}) {
  const [open, setOpen] = useState(false);
  const [saving, setSaving] = useState<PlotFormat>();
  const save = (event: MouseEvent<HTMLButtonElement>) => {
    if (saving) return;
    const format = event.currentTarget.value as PlotFormat;
    const title = panelOf(event).querySelector('h2')!.textContent;
    setSaving(format);
    import('./save-plot.ts')
      .then(({ savePlot }) => savePlot(shown!.current!, title, raised, format))
      .catch(() => notify('The plot could not be saved. Reload the page.'))
      .finally(() => setSaving(undefined));
  };
  const closeOnEscape = (event: KeyboardEvent) => {
    if (!open || event.key !== 'Escape') return;
    event.preventDefault();
    event.currentTarget.querySelector('button')!.focus();
    setOpen(false);
  };
  return (
    <div
      className="plot-tools"
      onKeyDown={closeOnEscape}
      onBlur={({ currentTarget, relatedTarget: next }) =>
        next && !currentTarget.contains(next) && setOpen(false)
      }
    >
      {shown && (
        <IconButton icon="save" label="Save this plot" aria-expanded={open} onClick={() => setOpen(!open)} />
      )}
      {open &&
        ['SVG', 'PNG'].map((format) => (
          <button key={format} type="button" className="small" value={format} onClick={save}>
            {format}
            {format === saving && '…'}
          </button>
        ))}
      {document.fullscreenEnabled && (
        <IconButton icon="expand" label="Full screen on or off" onClick={toggleFullScreen} />
      )}
    </div>
  );
});

/** Saves a figure, if there is one, or fills the screen with its panel. A new figure draws none of this again. */
export function PlotTools({ figure, raised = false }: { figure?: Figure; raised?: boolean }) {
  const shown = useRef(figure);
  useEffect(() => void (shown.current = figure));
  return <Tools shown={figure && shown} raised={raised} />;
}
