import { useDeferredValue, useMemo } from 'react';
import { kernel } from '../../estimators/kernel/index.ts';
import { errorFigure, spectrumFigure, type Survey } from '../../figures/kernel.ts';
import { ViewChoice } from '../controls/view-control.tsx';
import { useRun } from '../engine/lanes.ts';
import { FigurePanel, Placeholder } from '../plots/panel.tsx';
import type { Point } from '../plots/pointer.tsx';
import { useLast } from '../state/steady.ts';
import { adjust, useExplorer } from '../state/store.ts';
import { Awaited } from '../views/stopped.tsx';

function dragCutOff({ x }: Point) {
  const { min, slider } = kernel.parameters.bandwidth;
  const bandwidth = Math.max(1 / Math.max(x, 1 / slider!.max!), min);
  adjust({ settings: { bandwidth: Number(bandwidth.toPrecision(3)) } });
}

/** Error against 1/h, or the spectrum. Dragging across either moves the cut-off. */
export function KernelPanel({ survey: latest }: { survey?: Survey }) {
  const bandwidth = useDeferredValue(useRun(({ frame }) => Number(frame?.resolved.bandwidth)));
  const curve = useExplorer(({ view }) => view.curve);
  const survey = useLast(latest);
  const figure = useMemo(
    () => survey && bandwidth && (curve === 'error' ? errorFigure : spectrumFigure)(survey, bandwidth),
    [survey, curve, bandwidth],
  );
  const panel = {
    title: curve === 'spectrum' ? 'Spectrum' : `${survey && !survey.supError ? 'Risk' : 'Error'} against 1/h`,
    tools: <ViewChoice name="curve" />,
  };
  return figure ? (
    <FigurePanel {...panel} stale={!latest} figure={figure} onDrag={dragCutOff} />
  ) : (
    <Placeholder {...panel}>
      <Awaited />
    </Placeholder>
  );
}
