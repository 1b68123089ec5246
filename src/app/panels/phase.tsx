import type { Layout } from '../../figures/layout.ts';
import { Control } from '../controls/control.tsx';
import type { Point } from '../plots/plot.tsx';
import { adjust, change, useExplorer } from '../state/store.ts';
import { viewParameters } from '../state/view.ts';

export const usePhi = () => useExplorer(({ view }) => view.phi);

export function PhaseControl() {
  return (
    <div className="inline">
      <Control
        name="phi"
        parameter={viewParameters.phi}
        value={usePhi()}
        onChange={(phi, gesture) => (gesture ? adjust : change)({ view: { phi: Number(phi) } })}
      />
    </div>
  );
}

function PhaseLine({ layout }: { layout: Layout }) {
  const x = layout.x.toPixel(usePhi());
  return (
    <svg aria-hidden="true" className="unclipped">
      <path className="phase-line" d={`M${x},0V${layout.height}`} />
      <g className="handle" transform={`translate(${x},4)`}>
        <circle r={9} />
        <text className="symbol" dy="0.2em" textAnchor="middle">
          φ
        </text>
      </g>
    </svg>
  );
}

/** Gives a plot against phase its line at the chosen phase, to drag. */
export const draggablePhase = {
  overlay: (layout: Layout) => <PhaseLine layout={layout} />,
  onDrag: ({ x }: Point) => adjust({ view: { phi: Math.round(Math.min(Math.max(x, 0), 180)) } }),
};
