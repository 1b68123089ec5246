import { numberParameter } from '../../parameters/parameter.ts';
import { studyParameters, type StudySettings } from '../../studies/parameters.ts';
import { sweepOf } from '../../studies/sweep.ts';
import { ViewControl } from '../controls/view-control.tsx';

/** How often the experiment is repeated, and at which values. */
export function Design({ settings }: { settings: StudySettings }) {
  const { name, allowed, usual, logarithmic, integer } = sweepOf(settings);
  // The reset button already returns each to its automatic value.
  const narrowed = (key: 'from' | 'to') =>
    numberParameter<'auto'>({
      ...studyParameters[key],
      label: `${studyParameters[key].label} ${name}`,
      min: allowed.min,
      max: allowed.max,
      integer,
      slider: { logarithmic },
      words: undefined,
    });
  return (
    <div className="study-design" role="group" aria-label="Design of the study">
      <ViewControl name="repeats" />
      <ViewControl
        name="points"
        parameter={{ ...studyParameters.points, words: undefined }}
        resolved={usual[2]}
      />
      <ViewControl name="from" parameter={narrowed('from')} resolved={usual[0]} />
      <ViewControl name="to" parameter={narrowed('to')} resolved={usual[1]} />
    </div>
  );
}
