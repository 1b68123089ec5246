import { useMemo } from 'react';
import type { Frame } from '../../engine/frame.ts';
import type { Mixing } from '../../estimators/bayes/diagnostics.ts';
import { formatCount, formatFixed } from '../../numerics/format.ts';
import { histogramFigure, traceFigure } from '../../figures/posterior.ts';
import { ViewChoice } from '../controls/view-control.tsx';
import { useRun } from '../engine/lanes.ts';
import { FigurePanel, Placeholder } from '../plots/panel.tsx';
import { useExplorer } from '../state/store.ts';
import { viewParameters } from '../state/view.ts';
import { Awaited } from '../views/stopped.tsx';

export const RHat = () => <var className="symbol hat">R</var>;

/** The draws of the quantity that the view traces, once there are any. */
export function useTraced({ draws, reference }: Frame) {
  const name = useExplorer(({ view }) => view.traced);
  const chains = draws?.[name];
  return {
    name,
    chains: chains?.some((chain) => chain.length > 1) ? chains : undefined,
    label: viewParameters.traced.choices[name].toLowerCase(),
    truth: reference?.kind === 'truth' ? reference.observables[name] : undefined,
  };
}

const WARMING_UP = (
  <Awaited>The chains are warming up. Their draws are kept once they have tuned themselves.</Awaited>
);

export function Draws({ frame }: { frame: Frame }) {
  const { chains, label, truth } = useTraced(frame);
  const figure = useMemo(() => chains && histogramFigure(chains, label, truth), [chains, label, truth]);
  return figure ? (
    <FigurePanel title="Draws" figure={figure} />
  ) : (
    <Placeholder title="Draws">{WARMING_UP}</Placeholder>
  );
}

export function Traces({ frame, mixings }: { frame: Frame; mixings?: Record<string, Mixing> }) {
  const { name, chains, label, truth } = useTraced(frame);
  const figure = useMemo(() => chains && traceFigure(chains, label, truth), [chains, label, truth]);
  const mixing = mixings?.[name];
  const going = useRun(({ status }) => status === 'working' || status === 'paused');
  const panel = { title: 'Chains', tools: <ViewChoice name="traced" /> };
  if (!figure) return <Placeholder {...panel}>{WARMING_UP}</Placeholder>;
  return (
    <FigurePanel {...panel} figure={figure}>
      <p className="legend">
        {mixing && Number.isFinite(mixing.rHat) && (
          <>
            <span>
              <RHat /> {formatFixed(mixing.rHat, 3)}
            </span>
            <span>{formatCount(Math.floor(mixing.bulk))} effective draws</span>
          </>
        )}
        <b>{frame.converged ? 'converged' : going ? 'not yet converged' : 'not converged'}</b>
      </p>
    </FigurePanel>
  );
}
