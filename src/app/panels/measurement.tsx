import { lazy, memo, useCallback, useMemo } from 'react';
import type { Frame } from '../../engine/frame.ts';
import type { MarginalPicture } from '../../engine/marginals.ts';
import { marginalFigure, readingsFigure } from '../../figures/measurement.ts';
import type { ReadingsPicture } from '../../measurement/pictures.ts';
import { degrees, radians } from '../../numerics/angles.ts';
import { exploreLane } from '../engine/lanes.ts';
import { type Question, useAnswer } from '../engine/use-answer.ts';
import { Later } from '../later.tsx';
import { FigurePanel, Placeholder } from '../plots/panel.tsx';
import { useSteady } from '../state/steady.ts';
import { KernelPanel } from './kernel.tsx';
import { draggablePhase, PhaseControl, usePhi } from './phase.tsx';

const AboutMethod = lazy(() => import('./about-method.tsx'));

const askReadings: Question<ReadingsPicture> = (session) => session.readings(exploreLane.name);

export const Readings = memo(function Readings({ readingsKey }: { readingsKey: string }) {
  const picture = useAnswer(askReadings, readingsKey);
  const reach = useSteady(picture?.reach ?? 1);
  const figure = useMemo(() => picture && readingsFigure(picture, reach), [picture, reach]);
  return figure ? (
    <FigurePanel title="Readings" figure={figure} {...draggablePhase} />
  ) : (
    <Placeholder title="Readings" />
  );
});

/** The detected marginal at a phase in degrees. */
export function useMarginal(phi: number, frame: Frame) {
  const question = useCallback<Question<MarginalPicture>>(
    (session) => session.marginal(radians(phi), exploreLane.name),
    [phi],
  );
  return useAnswer(question, frame);
}

export function Marginal({ frame }: { frame: Frame }) {
  const picture = useMarginal(usePhi(), frame);
  const kind = frame.reference?.kind ?? '';
  const reach = useSteady(picture?.y.at(-1) ?? 1);
  const figure = useMemo(() => picture && marginalFigure(picture, reach, kind), [picture, reach, kind]);
  if (!picture || !figure) return <Placeholder title="Marginal" />;
  return (
    <FigurePanel
      title={`Marginal at ${degrees(picture.phase).toFixed(0)}°`}
      tools={<PhaseControl />}
      figure={figure}
    />
  );
}

export function Measurement({ frame }: { frame: Frame }) {
  return (
    <div className="panels">
      <Readings readingsKey={frame.readingsKey} />
      <Marginal frame={frame} />
      {frame.diagnostics.kind === 'kernel' ? (
        <KernelPanel survey={frame.diagnostics.survey} />
      ) : (
        <Later>
          <AboutMethod frame={frame} />
        </Later>
      )}
    </div>
  );
}
