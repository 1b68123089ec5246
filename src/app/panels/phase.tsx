import type { Layout } from '../../figures/layout.ts';
import { ViewControl } from '../controls/view-control.tsx';
import { Handle, type Point } from '../plots/pointer.tsx';
import { adjust, useExplorer } from '../state/store.ts';

export const usePhi = () => useExplorer(({ view }) => view.phi);

export function PhaseControl() {
  return (
    <div className="inline">
      <ViewControl name="phi" />
    </div>
  );
}

function PhaseLine({ layout }: { layout: Layout }) {
  const x = layout.x.toPixel(usePhi());
  return (
    <svg aria-hidden="true" className="unclipped">
      <path className="phase-line" d={`M${x},0V${layout.height}`} />
      <Handle symbol="φ" transform={`translate(${x},4)`} />
    </svg>
  );
}

/** Gives a plot against phase its line at the chosen phase, to drag. */
export const draggablePhase = {
  overlay: (layout: Layout) => <PhaseLine layout={layout} />,
  onDrag: ({ x }: Point) => adjust({ view: { phi: Math.round(Math.min(Math.max(x, 0), 180)) } }),
};
