import { useMemo } from 'react';
import type { Frame } from '../../engine/frame.ts';
import type { BayesDiagnostics } from '../../estimators/bayes/diagnostics.ts';
import { formatCount, formatFixed } from '../../figures/format.ts';
import { traceFigure } from '../../figures/posterior.ts';
import { ViewChoice } from '../controls/setting.tsx';
import { FigurePanel, Placeholder } from '../plots/panel.tsx';
import { useExplorer } from '../state/store.ts';
import { viewParameters } from '../state/view.ts';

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

export const WARMING_UP = 'The chains are warming up. Their draws are kept once they have tuned themselves.';

export function Traces({ frame, diagnostics }: { frame: Frame; diagnostics: BayesDiagnostics }) {
  const { name, chains, label, truth } = useTraced(frame);
  const figure = useMemo(() => chains && traceFigure(chains, label, truth), [chains, label, truth]);
  const mixing = diagnostics.mixing[name];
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
        <b>
          {frame.converged ? 'converged' : frame.stage === 'complete' ? 'not converged' : 'not yet converged'}
        </b>
      </p>
    </FigurePanel>
  );
}
