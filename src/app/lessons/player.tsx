import './player.css';
import { lazy, type PointerEvent, useEffect, useLayoutEffect, useRef } from 'react';
import { Icon, IconButton } from '../icons.tsx';
import { Later } from '../later.tsx';
import { useExplorer } from '../state/store.ts';
import { typeset } from '../typeset.tsx';
import { termsIn } from './course/glossary.ts';
import { course } from './course/index.ts';
import { Definitions } from './definitions.tsx';
import { editCopy } from './drafts.ts';
import { closeGuide, completeBareLink, showStep, start } from './navigation.ts';
import { useStepNumber } from './opened.ts';
import { Predict } from './prediction.tsx';
import { SettingsToggle } from './present.tsx';
import { type Sequence, titleOf, wordsOf } from './sequence.ts';
import { StepControl } from './step-controls.tsx';
import { move, Stepper } from './stepper.tsx';

const Formula = lazy(() => import('./formula.tsx'));

const SWIPE_PIXELS = 60;

function useSwipe(sequence: Sequence) {
  const from = useRef<number>(undefined);
  return {
    onPointerDown({ pointerType, target, clientX }: PointerEvent) {
      const swipes = pointerType === 'touch' && !(target as Element).closest('input');
      from.current = swipes ? clientX : undefined;
    },
    onPointerUp({ clientX }: PointerEvent) {
      const distance = clientX - (from.current ?? clientX);
      if (Math.abs(distance) > SWIPE_PIXELS) move(sequence, distance < 0 ? 1 : -1);
    },
  };
}

/** Shrinks the type, by up to 30%, until nothing has to be scrolled to. Returns the means to stop. */
function keepFitted(element: HTMLElement) {
  const fit = () => {
    for (let percent = 100; percent >= 70; percent -= 3) {
      element.style.setProperty('--fit', String(percent / 100));
      if (element.scrollHeight <= element.clientHeight) break;
    }
  };
  // A formula or a font may arrive later. The frame's delay keeps the observer from seeing its own work.
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const part of [element, ...element.children]) observer.observe(part);
  fit();
  return () => observer.disconnect();
}

function NextLesson() {
  const names = Object.keys(course);
  const lesson = useExplorer(({ view }) => names.at(names.indexOf(view.lesson) + 1));
  const { present, sidebar } = useExplorer.getState().view;
  const onward = () => (lesson ? start(course[lesson], { lesson, present, sidebar }) : closeGuide());
  return (
    <button type="button" className="primary onward" onClick={onward}>
      {lesson ? `Next lesson: ${course[lesson].title}` : 'Back to the lessons'}
      <Icon name="right" />
    </button>
  );
}

/** Shows a sequence a step at a time. Only the page's own lessons are typeset: other text stays as it was typed. */
export function Player({ sequence, isLesson }: { sequence: Sequence; isLesson: boolean }) {
  const number = useStepNumber(sequence);
  const guess = useExplorer(({ view }) => view.guess);
  const present = useExplorer(({ view }) => view.present);
  const embed = useExplorer(({ view }) => view.embed);
  const step = sequence.steps[number - 1];
  const { title, caption, formula, prediction, task, controls = [] } = step;
  const set = isLesson ? typeset : String;
  const revealed = !prediction || !!guess;

  useEffect(() => completeBareLink(step), [step]);
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = body.current!;
    element.scrollTop = guess ? (element.querySelector<HTMLElement>('.predict')?.offsetTop ?? 0) : 0;
  }, [step, guess]);
  useLayoutEffect(() => void scrollTo(0, 0), [step]);
  useLayoutEffect(() => (present ? keepFitted(body.current!) : undefined), [present, step, guess]);

  return (
    <section
      className="guide player card"
      aria-label={isLesson ? 'Lesson' : 'Sequence'}
      {...useSwipe(sequence)}
    >
      {!present && (
        <header>
          <h2>{titleOf(sequence)}</h2>
          {!embed && (
            <>
              <IconButton icon="edit" label="Edit a copy" onClick={() => editCopy(sequence)} />
              <IconButton icon="close" label="Close the guide" onClick={closeGuide} />
            </>
          )}
        </header>
      )}
      <div ref={body} className="guide-body" role="group" aria-label="This step" tabIndex={0}>
        <div className="telling" aria-live="polite">
          {title && <h2>{set(title)}</h2>}
          <p className="caption">{set(caption)}</p>
          {formula && (
            <div className="formula-space">
              <Later>
                <Formula tex={formula} />
              </Later>
            </div>
          )}
        </div>
        {prediction && (
          <Predict
            prediction={prediction}
            guess={guess}
            onGuess={(choice) => showStep(sequence, number, { guess: choice })}
            set={set}
          />
        )}
        {revealed && (task || controls.length > 0) && (
          <div className="trying">
            {task && (
              <p>
                <b className="cue">Try it</b> {set(task)}
              </p>
            )}
            {controls.map((name, i) => (
              <StepControl key={`${name} ${i}`} name={name} />
            ))}
            {isLesson && !embed && number === sequence.steps.length && <NextLesson />}
          </div>
        )}
        {isLesson && !present && (
          <details key={number} className="fold">
            <summary>Words used here</summary>
            <Definitions terms={termsIn((revealed ? wordsOf(step) : [caption]).join(' '))} />
          </details>
        )}
      </div>
      {!present && (
        <footer>
          {sequence.steps.some((any) => any.prediction) && <SettingsToggle />}
          <IconButton
            icon="reset"
            label="Restore this step’s settings"
            onClick={() => showStep(sequence, number, { guess })}
          />
          <Stepper sequence={sequence} />
        </footer>
      )}
    </section>
  );
}
