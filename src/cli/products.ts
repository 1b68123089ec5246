/** What each command can write and draw. */
import type { Result } from '../engine/result.ts';
import { frameOf } from '../engine/saved-frame.ts';
import { type PlotName, resultPlots } from '../figures/export/result-plots.ts';
import { readingsFigure } from '../figures/measurement.ts';
import { seenFigure } from '../figures/study-choices.ts';
import { biasFigure, studyErrorFigure } from '../figures/study-error.ts';
import { readingsOutputs, resultOutputs } from '../files/results/outputs.ts';
import type { DataSet } from '../measurement/data-set.ts';
import { readingsPicture } from '../measurement/pictures.ts';
import { InputError } from '../parameters/input-error.ts';
import { studyCsv } from '../studies/csv.ts';
import type { Study } from '../studies/ledger.ts';
import type { Products } from './outputs.ts';

const ofResults = (names: PlotName[]): Products<Result> => ({
  outputs: resultOutputs,
  plots: Object.fromEntries(
    names.map((name) => [name, (result: Result) => resultPlots[name](frameOf(result))]),
  ),
});

export const estimateProducts = ofResults(Object.keys(resultPlots) as PlotName[]);
export const stateProducts = ofResults(['wigner', 'cut-q', 'cut-p', 'photons', 'rho']);

export const readingsProducts: Products<DataSet> = {
  outputs: readingsOutputs,
  plots: { readings: (data) => readingsFigure(readingsPicture(data)) },
};

function withErrors(study: Study): Study {
  if (study.against === 'negativity') throw new InputError('A study against negativity has no such plot.');
  return study;
}

export const studyProducts: Products<Study> = {
  outputs: { study: { csv: (study) => [studyCsv(study)] } },
  plots: {
    study: (study) => (study.against === 'negativity' ? seenFigure(study) : studyErrorFigure(study, 'sup')),
    l2: (study) => studyErrorFigure(withErrors(study), 'l2'),
    bias: (study) => biasFigure(withErrors(study)),
  },
};
