// Naulet and Barat's figures, in their units.
import { useCallback, useMemo } from 'react';
import { useStore } from 'zustand';
import type { Frame } from '../../engine/frame.ts';
import type { Marginal } from '../../engine/marginals.ts';
import { posteriorFacts } from '../../figures/papers-findings.ts';
import { bandHolds, rescaledMap, rescaledMarginal } from '../../figures/papers.ts';
import { difference } from '../../figures/phase-space.ts';
import { radians } from '../../numerics/angles.ts';
import { exploreLane } from '../engine/lanes.ts';
import { type Question, useAnswer } from '../engine/use-answer.ts';
import { PhaseControl, usePhi } from '../panels/phase.tsx';
import { FigurePanel, type PanelProps, Placeholder } from '../plots/panel.tsx';
import { useSteady } from '../state/steady.ts';
import { typeset } from '../typeset.tsx';
import { FieldPanel, useFrame, useWigners } from './fields.tsx';
import { Plate, type PlateProps } from './plate.tsx';

const units = (
  <p className="help">
    {typeset(
      'In their units: x = q/√(2π), ω = p/√(2π), and W is 2π times the explorer’s, so it lies within ±2.',
    )}
  </p>
);

export function MeanAndError({ name }: PlateProps) {
  const { frame, truth, estimate } = useWigners();
  const gap = useMemo(() => frame && difference(frame.wigner, frame.reference!.wigner, true), [frame]);
  const largest = useSteady(frame?.error?.sup ?? 1);
  const sampling = useStore(
    exploreLane.store,
    (run) => run.status === 'working' && run.frame?.diagnostics.kind === 'bayes',
  );
  const title = frame && frame.diagnostics.kind !== 'bayes' ? 'Estimate' : 'Posterior mean';
  return (
    <Plate name={name} layout="square" facts={frame && posteriorFacts(frame)} tools={units}>
      <FieldPanel title={title} {...estimate} draw={rescaledMap} />
      <FieldPanel
        title="Absolute error"
        values={gap}
        grid={frame?.grid}
        palette="amount"
        largest={largest}
        draw={rescaledMap}
      />
      <FieldPanel title="True state" {...truth} draw={rescaledMap} />
      {/* A surface for every preview would take the processor from the chains. */}
      {sampling ? (
        <Placeholder title={`${title} in 3-D`} className="square">
          This comes when the chains stop.
        </Placeholder>
      ) : (
        <FieldPanel title={`${title} in 3-D`} {...estimate} draw={rescaledMap} raised />
      )}
    </Plate>
  );
}

function useIdealMarginal(angle: number, frame?: Frame) {
  const question = useCallback<Question<Marginal>>(
    (session) => session.idealMarginal(radians(angle), exploreLane.name),
    [angle],
  );
  return useAnswer(question, frame);
}

interface MarginalProps extends PanelProps {
  marginal?: Marginal;
  axis: string;
  cropped?: boolean;
}

function MarginalPanel({ marginal, axis, cropped = false, ...panel }: MarginalProps) {
  const figure = useMemo(
    () => marginal && rescaledMarginal(marginal, axis, cropped),
    [marginal, axis, cropped],
  );
  return figure ? <FigurePanel {...panel} figure={figure} /> : <Placeholder {...panel} />;
}

const verdictOn = (marginal?: Marginal) => {
  const holds = marginal && bandHolds(marginal);
  return holds === undefined ? '–' : holds ? 'yes' : 'not everywhere';
};

export function Marginals({ name }: PlateProps) {
  const frame = useFrame();
  const phi = usePhi();
  const position = useIdealMarginal(0, frame);
  const momentum = useIdealMarginal(90, frame);
  const chosen = useIdealMarginal(phi, frame);
  const facts = {
    'Band holds the truth in x': verdictOn(position),
    'Band holds the truth in ω': verdictOn(momentum),
  };
  return (
    <Plate name={name} layout="marginals" facts={facts} tools={units}>
      <MarginalPanel title="Momentum" axis="ω" marginal={momentum} cropped />
      <MarginalPanel title="Position" axis="x" marginal={position} cropped />
      <MarginalPanel
        title={`At ${phi}°`}
        axis="x cos θ + ω sin θ"
        marginal={chosen}
        tools={<PhaseControl />}
      />
    </Plate>
  );
}
