import { type KeyboardEvent, useLayoutEffect, useRef, useState } from 'react';
import type { Figure } from '../../figures/figure.ts';
import { PlotTools } from '../export/plot-tools.tsx';
import { adjust } from '../state/store.ts';
import { useTheme } from '../state/theme.ts';
import { writeTriple } from '../state/view.ts';
import { createScene, currentEye } from './scenes.ts';
import { useSize } from './use-size.ts';

const TURNS: Partial<Record<string, [around: number, up: number]>> = {
  ArrowLeft: [0.15, 0],
  ArrowRight: [-0.15, 0],
  ArrowUp: [0, -0.15],
  ArrowDown: [0, 0.15],
};

/** A plot that loses its WebGL context is made afresh, unless that keeps happening. */
const MOST_LOSSES = 5;

function turn(event: KeyboardEvent) {
  const by = TURNS[event.key];
  if (!by) return;
  event.preventDefault();
  const [x, y, z] = currentEye();
  const distance = Math.hypot(x, y, z);
  const around = Math.atan2(y, x) + by[0];
  const up = Math.min(Math.max(Math.asin(z / distance) + by[1], -1.5), 1.5);
  const eye = [Math.cos(around) * Math.cos(up), Math.sin(around) * Math.cos(up), Math.sin(up)];
  adjust({ view: { camera: writeTriple(eye.map((part) => part * distance)) } });
}

/** A figure's image as a surface or as bars, drawn by Plotly when it has loaded. */
export function Relief({ figure }: { figure: Figure }) {
  const box = useRef<HTMLDivElement>(null);
  const target = useRef<HTMLDivElement>(null);
  const scene = useRef<ReturnType<typeof createScene>>(undefined);
  const [failed, setFailed] = useState(false);
  const [losses, setLosses] = useState(0);
  const size = useSize(box);
  const theme = useTheme();

  useLayoutEffect(() => {
    const element = target.current!;
    const created = (scene.current = createScene(element, () => setFailed(true)));
    const startAgain = () => (losses < MOST_LOSSES ? setLosses(losses + 1) : setFailed(true));
    // The event does not bubble, so it is caught on its way down.
    element.addEventListener('webglcontextlost', startAgain, true);
    return () => {
      element.removeEventListener('webglcontextlost', startAgain, true);
      created.remove();
    };
  }, [losses]);
  useLayoutEffect(() => {
    if (size) scene.current!.draw(figure, theme, size);
  }, [figure, theme, size, losses]);

  return (
    <div ref={box} className="plot">
      <div
        ref={target}
        className="relief"
        role="img"
        aria-label={`${figure.summary} Drag it, or use the arrow keys, to turn it.`}
        tabIndex={0}
        onKeyDown={turn}
      />
      {failed && (
        <p className="placeholder">The 3-D plot could not be drawn. Reload the page, or choose 2-D.</p>
      )}
      <PlotTools figure={figure} raised />
    </div>
  );
}
