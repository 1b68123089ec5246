import { type NumberParameter, numberParameter } from '../../parameters/parameter.ts';
import { studyParameters, type StudySettings } from '../../studies/parameters.ts';
import { sweepOf } from '../../studies/sweep.ts';
import { Control } from '../controls/control.tsx';
import { adjust, change, useExplorer } from '../state/store.ts';

interface StudyControlProps {
  name: 'repeats' | 'from' | 'to' | 'points';
  parameter?: NumberParameter<string> | NumberParameter;
  resolved?: number;
}

export function StudyControl({ name, parameter = studyParameters[name], resolved }: StudyControlProps) {
  return (
    <Control
      name={name}
      parameter={parameter}
      value={useExplorer(({ view }) => view[name])}
      resolved={resolved}
      onChange={(value, gesture) => (gesture ? adjust : change)({ view: { [name]: value } })}
    />
  );
}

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
      <StudyControl name="repeats" />
      <StudyControl
        name="points"
        parameter={{ ...studyParameters.points, words: undefined }}
        resolved={usual[2]}
      />
      <StudyControl name="from" parameter={narrowed('from')} resolved={usual[0]} />
      <StudyControl name="to" parameter={narrowed('to')} resolved={usual[1]} />
    </div>
  );
}
