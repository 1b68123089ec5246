import { type ReactNode, useMemo } from 'react';
import type { Frame } from '../../engine/frame.ts';
import { type Cut, cutFigure } from '../../figures/cut.ts';
import { residualFigure } from '../../figures/fit.ts';
import { formatCount, formatNumber } from '../../numerics/format.ts';
import type { Fit } from '../../measurement/fit.ts';
import { FigurePanel, Panel, Placeholder } from '../plots/panel.tsx';
import { useLast } from '../state/steady.ts';
import { Awaited } from '../views/stopped.tsx';
import { Facts } from './facts.tsx';
import { NeedsMatrix } from './needs-matrix.tsx';
import { draggablePhase, PhaseControl, usePhi } from './phase.tsx';

/** Below this, only the smallness of a p-value means anything. */
const SMALLEST_P = 1e-6;

export function CutPanel({ cuts }: { cuts: Cut[] }) {
  return <FigurePanel title="Cut through W" tools={<PhaseControl />} figure={cutFigure(cuts, usePhi())} />;
}

function FitCheck({ frame }: { frame: Frame }) {
  const last = useLast(frame.fit);
  const fit = frame.stage === 'preview' ? last : frame.fit;
  const figure = useMemo(() => fit && residualFigure(fit.residuals), [fit]);
  if (!fit || !figure) {
    return (
      <Placeholder title="Does the model fit?" className="wide">
        {!frame.physical ? (
          <NeedsMatrix>The check needs a physical state, which this estimate is not.</NeedsMatrix>
        ) : frame.settings.priorOnly ? (
          'The prior alone ignores the readings.'
        ) : (
          <Awaited>The check follows the estimate.</Awaited>
        )}
      </Placeholder>
    );
  }
  return (
    <>
      <FigurePanel title="Residuals, in σ" stale={!frame.fit} figure={figure} {...draggablePhase} />
      <VerdictPanel fit={fit}>
        <p className="help">
          Where the model is right, the residuals are a speckle within about ±3. Stripes or patches point to
          drift or a wrong calibration.
        </p>
      </VerdictPanel>
    </>
  );
}

export function VerdictPanel({ fit, children }: { fit: Omit<Fit, 'residuals'>; children?: ReactNode }) {
  const { chiSquare, degrees, pValue, verdict, summary } = fit;
  const facts = {
    'Pearson’s χ²': formatCount(chiSquare),
    'Degrees of freedom': formatCount(degrees),
    'Chance of a fit this bad':
      pValue < SMALLEST_P ? `below ${formatNumber(SMALLEST_P, 1)}` : formatNumber(pValue, 2),
  };
  return (
    <Panel title="Does the model fit?" className="prose">
      <p className={verdict === 'good' ? 'verdict' : 'verdict short'}>{summary}</p>
      <Facts facts={facts} />
      {children}
    </Panel>
  );
}

export default function Checks({ frame }: { frame: Frame }) {
  return (
    <div className="panels">
      <CutPanel cuts={[{ frame, label: 'estimate', ink: 'estimate' }]} />
      <FitCheck frame={frame} />
    </div>
  );
}
