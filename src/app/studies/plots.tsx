import { memo } from 'react';
import { choicesFigure, chosenCutOffFigure, seenFigure } from '../../figures/study-choices.ts';
import { biasFigure, studyErrorFigure } from '../../figures/study-error.ts';
import type { Study } from '../../studies/ledger.ts';
import { tunesKernel } from '../../studies/parameters.ts';
import type { Norm } from '../../studies/tally.ts';
import { ViewChoice } from '../controls/view-control.tsx';
import { FigurePanel } from '../plots/panel.tsx';

const NO_BLUR = { blurred: 'The blurred error is measured against n and η only.' };

export const StudyPlots = memo(function StudyPlots({ study, norm }: { study: Study; norm: Norm }) {
  const { against } = study;
  if (against === 'negativity')
    return <FigurePanel title="Experiments that show negativity" figure={seenFigure(study)} />;
  return (
    <>
      <FigurePanel
        title="Error"
        tools={
          <ViewChoice name="norm" value={norm} unavailable={tunesKernel(against) ? NO_BLUR : undefined} />
        }
        figure={studyErrorFigure(study, norm)}
      />
      <FigurePanel title="Bias and variance" figure={biasFigure(study)} />
      {against === 'bandwidth' && <FigurePanel title="What each rule picks" figure={choicesFigure(study)} />}
      {against === 'kappa' && (
        <FigurePanel title="What Lepski’s rule picks" figure={chosenCutOffFigure(study)} />
      )}
    </>
  );
});
