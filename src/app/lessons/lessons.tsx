import './lessons.css';
import { MysteryMaker } from '../classroom/mystery-maker.tsx';
import { Thumbnail } from '../controls/thumbnail.tsx';
import { useExplorer } from '../state/store.ts';
import { typeset } from '../typeset.tsx';
import { glossary } from './course/glossary.ts';
import { course } from './course/index.ts';
import { Definitions } from './definitions.tsx';
import { showStep, start } from './navigation.ts';
import { OwnSequences } from './own-sequences.tsx';

/** A state to stand on each lesson's card. */
const emblems = [
  'fock:n=1',
  'squeezed:db=6,rotate=-35',
  'cat:q0=3,legs=3',
  'cat:q0=3,loss=0.12',
  'gkp',
  'fock:n=4',
  'cat:q0=2',
  'superposition',
];

function LessonCard({ lesson, place }: { lesson: string; place: number }) {
  const sequence = course[lesson];
  const reached = useExplorer(({ view }) =>
    view.lesson === lesson ? Math.min(view.step, sequence.steps.length) : 0,
  );
  const { present } = useExplorer.getState().view;
  const open = () => (reached ? showStep(sequence, reached) : start(sequence, { lesson, present }));
  return (
    <li className="card pressable">
      <Thumbnail name={emblems[place]} />
      <small>{reached ? `Continue at step ${reached}` : `Lesson ${place + 1}`}</small>
      <h3>
        <button type="button" onClick={open}>
          {sequence.title}
        </button>
      </h3>
      <p>{typeset(sequence.summary!)}</p>
    </li>
  );
}

export default function Lessons() {
  return (
    <div className="lessons">
      <section aria-labelledby="course">
        <h2 id="course">Learn homodyne tomography</h2>
        <p className="lead">
          How do you take a picture of a quantum state of light? Each lesson takes about five minutes: read a
          little, predict what will happen, then try it. Every picture is computed as you watch.
        </p>
        <ol className="course">
          {Object.keys(course).map((lesson, place) => (
            <LessonCard key={lesson} lesson={lesson} place={place} />
          ))}
        </ol>
      </section>
      <div className="for-teachers">
        <OwnSequences />
        <MysteryMaker />
      </div>
      <section className="card glossary" aria-labelledby="glossary">
        <h2 id="glossary">Glossary</h2>
        <Definitions terms={Object.keys(glossary)} />
      </section>
    </div>
  );
}
