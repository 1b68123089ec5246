import { formatCount } from '../../numerics/format.ts';
import { findingsOf } from '../../figures/study-findings.ts';
import { entryOf, parseState } from '../../quantum/states/spec.ts';
import { listedMethods, studyKeys, type StudySettings, tunesKernel } from '../../studies/parameters.ts';
import { MethodPicker } from '../controls/method-picker.tsx';
import { ViewChoice } from '../controls/view-control.tsx';
import { useExplorer } from '../state/store.ts';
import { typeset } from '../typeset.tsx';
import { Design } from './design.tsx';
import { FindingsTable } from './findings-table.tsx';
import { NeedsSimulation } from './needs-simulation.tsx';
import { StudyPlots } from './plots.tsx';
import { questions } from './questions.ts';
import { useStudy } from './runner.ts';
import { StudyMessages, StudyStatus } from './status.tsx';
import './studies.css';

/** What is held fixed. */
function conditionsOf(settings: StudySettings): string {
  const used = studyKeys(settings);
  return [
    entryOf(parseState(settings.state).name).label,
    used.includes('eta') && `η = ${settings.eta}`,
    used.includes('n') && `n = ${formatCount(settings.n)}`,
    `${formatCount(settings.repeats)} data sets at each point`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function Study() {
  const view = useExplorer((state) => state.view);
  const settings = { ...view, ...useExplorer((state) => state.settings) };
  const run = useStudy(settings);
  const { against } = view;
  const { study, status, outdated } = run;
  const kernelOnly = tunesKernel(against);
  const norm = kernelOnly && view.norm === 'blurred' ? 'l2' : view.norm;
  const findings = study && findingsOf(study, norm);

  return (
    <div className={outdated ? 'study outdated' : 'study'} aria-busy={status === 'working'}>
      <div className="card study-results">
        <div className="toolbar tab-bar">
          <ViewChoice name="against" look="tabs" resets={{ from: 'auto', to: 'auto', points: 'auto' }} />
          <StudyStatus run={run} />
        </div>
        <header className="study-question">
          <h2 className="headline">{questions[against].question}</h2>
          <p className="help">{typeset(conditionsOf(settings))}</p>
          <p className="study-answer">
            {typeset(findings?.answer ?? (status === 'working' ? 'Measuring…' : ''))}
          </p>
        </header>
        <StudyMessages run={run} />
        {!kernelOnly && <MethodPicker chosen={listedMethods(view)} />}
        <div className="study-plots">{study && <StudyPlots study={study} norm={norm} />}</div>
      </div>
      <div className="card study-details">
        <div className="study-findings">
          {findings && <FindingsTable findings={findings} />}
          <p className="help">{typeset(questions[against].reading)}</p>
        </div>
        <Design settings={settings} />
      </div>
    </div>
  );
}

export default function Studies() {
  if (!useExplorer((state) => state.source)) return <Study />;
  return <NeedsSimulation>A study measures error, so it needs a state that is known.</NeedsSimulation>;
}
