import './prediction.css';
import { type ReactNode, useEffect, useRef } from 'react';
import { Icon } from '../icons.tsx';
import type { Prediction } from './sequence.ts';

interface PredictProps {
  prediction: Prediction;
  /** The choice made, from 1; 0 before any; −1 if the answer was shown without one. */
  guess: number;
  onGuess: (guess: number) => void;
  set: (text: string) => ReactNode;
}

export function Predict({
  prediction: { question, choices, correct, answer },
  guess,
  onGuess,
  set,
}: PredictProps) {
  const outcome = useRef<HTMLDivElement>(null);
  const asked = useRef(false);
  useEffect(() => {
    // The button that was pressed is gone.
    if (guess && asked.current) outcome.current!.focus({ preventScroll: true });
    asked.current = false;
  }, [guess]);
  const choose = (choice: number) => {
    asked.current = true;
    onGuess(choice);
  };
  const wrong = guess !== correct && choices[guess - 1];

  return (
    <div className="predict">
      <p>
        <b className="cue">Predict</b> {set(question)}
      </p>
      {guess ? (
        <div ref={outcome} className="outcome" tabIndex={-1}>
          {wrong && (
            <p className="missed">
              <Icon name="close" />
              <span>You chose: {set(wrong)}</span>
            </p>
          )}
          <p className="correct">
            <Icon name="check" />
            <span>
              {guess === correct ? 'Yes' : 'Answer'}: {set(choices[correct - 1])}
            </span>
          </p>
          <p>{set(answer)}</p>
        </div>
      ) : (
        <div className="options" role="group" aria-label="Your prediction">
          {choices.map((choice, i) => (
            <button
              key={i}
              type="button"
              data-letter={String.fromCharCode(65 + i)}
              onClick={() => choose(i + 1)}
            >
              <span>{set(choice)}</span>
            </button>
          ))}
          <button type="button" className="plain" onClick={() => choose(-1)}>
            Just show me
          </button>
        </div>
      )}
    </div>
  );
}
