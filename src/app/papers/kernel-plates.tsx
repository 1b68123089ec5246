// Lounici, Meziani and Peyré's experiments.
import { useMemo } from 'react';
import type { Figure } from '../../figures/figure.ts';
import { bandwidthFacts, functionalFacts } from '../../figures/papers-findings.ts';
import { levelSets } from '../../figures/papers.ts';
import { choicesFigure, functionalFigure } from '../../figures/study-choices.ts';
import { studyErrorFigure } from '../../figures/study-error.ts';
import type { Study } from '../../studies/ledger.ts';
import type { Rule } from '../../studies/trials.ts';
import { useFree } from '../classroom/embedded.ts';
import { Setting } from '../controls/setting.tsx';
import { FigurePanel, Placeholder } from '../plots/panel.tsx';
import { useExplorer } from '../state/store.ts';
import { defaultView } from '../state/view.ts';
import { type LiveStudy, useStudy } from '../studies/runner.ts';
import { ViewControl } from '../controls/view-control.tsx';
import { NOT_REACHED } from '../views/stopped.tsx';
import { FieldPanel, useWigners } from './fields.tsx';
import { Plate, type PlateProps } from './plate.tsx';

const RULES: Rule[] = ['lepski', 'auto'];

const errorOf = (study: Study) => studyErrorFigure(study, 'sup', { relative: true, rules: RULES });
const choicesOf = (study: Study) => choicesFigure(study, RULES);
const functionalOf = ({ functional }: Study) => functional && functionalFigure(functional);

function useBandwidthStudy() {
  const settings = useExplorer((state) => state.settings);
  const repeats = useExplorer(({ view }) => view.repeats);
  return useStudy({ ...defaultView, ...settings, against: 'bandwidth', repeats });
}

interface StudyPanelProps {
  title: string;
  run: LiveStudy;
  draw: (study: Study) => Figure | undefined;
}

function StudyPanel({ title, run: { study, outdated, status }, draw }: StudyPanelProps) {
  const figure = useMemo(() => study && draw(study), [study, draw]);
  return figure ? (
    <FigurePanel title={title} stale={outdated} figure={figure} />
  ) : (
    <Placeholder title={title}>{status === 'stopped' && NOT_REACHED}</Placeholder>
  );
}

export function KernelExperiment({ name }: PlateProps) {
  const run = useBandwidthStudy();
  const { truth, estimate } = useWigners();
  const facts = run.study && bandwidthFacts(run.study);
  return (
    <Plate name={name} layout="kernel" study={run} facts={facts} tools={<ViewControl name="repeats" />}>
      <StudyPanel title="Error against 1/h" run={run} draw={errorOf} />
      <StudyPanel title="What the rules pick" run={run} draw={choicesOf} />
      <FieldPanel title="True state" {...truth} draw={levelSets} />
      <FieldPanel title="Estimate" {...estimate} draw={levelSets} />
      <FieldPanel title="True state in 3-D" {...truth} draw={levelSets} raised />
      <FieldPanel title="Estimate in 3-D" {...estimate} draw={levelSets} raised />
    </Plate>
  );
}

export function Functional({ name }: PlateProps) {
  const run = useBandwidthStudy();
  const { estimate } = useWigners();
  const facts = run.study?.functional && functionalFacts(run.study.functional);
  return (
    <Plate
      name={name}
      layout="functional"
      study={run}
      facts={facts}
      tools={useFree('kappa') && <Setting name="kappa" />}
    >
      <StudyPanel title="The functional, on the first data set" run={run} draw={functionalOf} />
      <StudyPanel title="Error against 1/h" run={run} draw={errorOf} />
      <FieldPanel title="Estimate" {...estimate} draw={levelSets} />
    </Plate>
  );
}
