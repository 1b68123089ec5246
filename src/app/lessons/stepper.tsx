import { Icon } from '../icons.tsx';
import { useExplorer } from '../state/store.ts';
import { showStep } from './navigation.ts';
import { useStepNumber } from './opened.ts';
import type { Sequence } from './sequence.ts';

type Place = [step: number, guess: number];

/** Where a move leads, if anywhere. In a talk each answer is a stop of its own, so that a clicker reveals it. */
function placeAfter({ steps }: Sequence, by: 1 | -1): Place | undefined {
  const { view } = useExplorer.getState();
  const step = Math.min(view.step, steps.length);
  const stopsAtAnswer = (number: number) => view.present && !!steps[number - 1].prediction;
  if (stopsAtAnswer(step) && by > 0 === !view.guess) return [step, by > 0 ? -1 : 0];
  if (steps[step + by - 1]) return [step + by, by < 0 && stopsAtAnswer(step + by) ? -1 : 0];
}

export function move(sequence: Sequence, by: 1 | -1): void {
  const place = placeAfter(sequence, by);
  if (place) showStep(sequence, place[0], { guess: place[1] });
}

function MoveButton({ sequence, by }: { sequence: Sequence; by: 1 | -1 }) {
  const possible = useExplorer(() => !!placeAfter(sequence, by));
  const answered = useExplorer(({ view }) => !!view.guess && !view.present);
  // A button that is really disabled would drop the keyboard's focus.
  return (
    <button
      type="button"
      className={by > 0 && answered && possible ? 'primary' : undefined}
      aria-label={by > 0 ? 'Next step' : 'Previous step'}
      aria-disabled={!possible}
      onClick={() => move(sequence, by)}
    >
      {by > 0 && <span>Next</span>}
      <Icon name={by > 0 ? 'right' : 'left'} />
    </button>
  );
}

export function Stepper({ sequence }: { sequence: Sequence }) {
  const step = useStepNumber(sequence);
  return (
    <div className="stepper">
      <MoveButton sequence={sequence} by={-1} />
      <span className="count">
        {step} of {sequence.steps.length}
      </span>
      <MoveButton sequence={sequence} by={1} />
    </div>
  );
}
