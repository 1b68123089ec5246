import './plot-tools.css';
import { memo, type RefObject, useEffect, useRef, useState } from 'react';
import type { Figure } from '../../figures/figure.ts';
import { IconButton } from '../icons.tsx';
import { useExplorer } from '../state/store.ts';
import type { PlotFormat } from './save-plot.ts';

const Tools = memo(function Tools({ shown, raised }: { shown: RefObject<Figure>; raised: boolean }) {
  const tools = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  const [saving, setSaving] = useState<PlotFormat>();
  const panel = () => tools.current!.closest('.panel')!;
  const save = (format: PlotFormat) => {
    if (saving) return;
    setSaving(format);
    const title = panel().querySelector('h2')!.textContent;
    import('./save-plot.ts')
      .then(({ savePlot }) => savePlot(shown.current, title, raised, format))
      .catch(() => useExplorer.setState({ notice: 'The plot could not be saved. Reload the page.' }))
      .finally(() => setSaving(undefined));
  };
  return (
    <div
      ref={tools}
      className="plot-tools"
      onKeyDown={(event) => {
        if (!open || event.key !== 'Escape') return;
        event.preventDefault();
        tools.current!.querySelector('button')!.focus();
        setOpen(false);
      }}
      onBlur={({ relatedTarget: next }) => next && !tools.current!.contains(next) && setOpen(false)}
    >
      <IconButton icon="save" label="Save this plot" aria-expanded={open} onClick={() => setOpen(!open)} />
      {open &&
        (['SVG', 'PNG'] as const).map((format) => (
          <button key={format} type="button" className="small" onClick={() => save(format)}>
            {format}
            {format === saving && '…'}
          </button>
        ))}
      {document.fullscreenEnabled && (
        <IconButton
          icon="expand"
          label="Full screen on or off"
          onClick={() =>
            void (panel().matches(':fullscreen') ? document.exitFullscreen() : panel().requestFullscreen())
          }
        />
      )}
    </div>
  );
});

/** Saves a plot, or fills the screen with its panel. A new figure draws none of this again. */
export function PlotTools({ figure, raised = false }: { figure: Figure; raised?: boolean }) {
  const shown = useRef(figure);
  useEffect(() => void (shown.current = figure));
  return <Tools shown={shown} raised={raised} />;
}
