import { useMemo } from 'react';
import { useStore } from 'zustand';
import type { Figure } from '../../figures/figure.ts';
import type { Field } from '../../figures/papers.ts';
import { sharedLimit } from '../../figures/phase-space.ts';
import { exploreLane } from '../engine/lanes.ts';
import { FigurePanel, Panel, Placeholder } from '../plots/panel.tsx';
import { Relief } from '../plots/relief.tsx';
import { NO_WEBGL, useWebGl } from '../plots/webgl.ts';
import { useSteady } from '../state/steady.ts';

/** The explorer's latest frame, if it is of a simulation. */
export function useFrame() {
  const frame = useStore(exploreLane.store, (run) => run.frame);
  return frame?.reference?.kind === 'truth' ? frame : undefined;
}

/** The truth and the estimate, on one scale. */
export function useWigners() {
  const frame = useFrame();
  const largest = useSteady(frame ? sharedLimit([frame.wigner], frame.reference!.wigner) : 1);
  const shared = { grid: frame?.grid, palette: 'wigner', largest } as const;
  return {
    frame,
    truth: { ...shared, values: frame?.reference!.wigner },
    estimate: { ...shared, values: frame?.wigner },
  };
}

interface FieldPanelProps extends Omit<Field, 'values' | 'grid'>, Partial<Pick<Field, 'values' | 'grid'>> {
  draw: (field: Field) => Figure;
  /** As a surface. */
  raised?: boolean;
}

export function FieldPanel({ title, values, grid, palette, largest, draw, raised = false }: FieldPanelProps) {
  const possible = useWebGl(raised);
  const { extent, size } = grid ?? {};
  const figure = useMemo(
    () => values && draw({ title, values, grid: { extent: extent!, size: size! }, palette, largest }),
    [draw, title, values, extent, size, palette, largest],
  );
  if (!figure) return <Placeholder title={title} className="square" />;
  if (!raised) return <FigurePanel title={title} className="square" figure={figure} />;
  if (!possible)
    return (
      <Placeholder title={title} className="square">
        {NO_WEBGL}
      </Placeholder>
    );
  return (
    <Panel title={title} className="square">
      <Relief figure={figure} />
    </Panel>
  );
}
