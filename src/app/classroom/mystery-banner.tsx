import './mystery.css';
import { useEffect, useState } from 'react';
import type { Outcome } from '../../engine/outcome.ts';
import { formatFixed } from '../../numerics/format.ts';
import { entryOf, parseState, shortSpec } from '../../quantum/states/spec.ts';
import { Thumbnail } from '../controls/thumbnail.tsx';
import { ask, failure } from '../engine/worker.ts';
import { IconButton } from '../icons.tsx';
import { Fault } from '../messages.tsx';
import { change, notify, useExplorer } from '../state/store.ts';

const solve = (mystery: string, guess: string) =>
  ask((session) => session.solution(mystery, guess)).catch(failure);

const leave = () => change({ settings: { target: '' }, view: { mystery: '', answer: '', pinned: '' } });

function Challenge({ mystery }: { mystery: string }) {
  const guess = useExplorer(({ settings }) => settings.target);
  const reveal = async () => {
    const outcome = await solve(mystery, guess);
    if ('problem' in outcome) return notify(outcome.problem.message);
    change({ settings: { state: outcome.value.state, target: '' }, view: { answer: guess } });
  };
  return (
    <>
      <div>
        <h2>Which state is this?</h2>
        <p>Choose the readings and the method. Then pick your guess, and set its sliders to match.</p>
      </div>
      <button type="button" className="primary" disabled={!guess} onClick={() => void reveal()}>
        Hand in my guess
      </button>
    </>
  );
}

function Portrait({ role, spec }: { role: string; spec: string }) {
  return (
    <figure>
      <Thumbnail key={spec} name={spec} />
      <figcaption>
        <small>{role}</small>
        <b>{entryOf(parseState(spec).name).label}</b>
        <code>{shortSpec(spec)}</code>
      </figcaption>
    </figure>
  );
}

function Solution({ mystery, answer }: { mystery: string; answer: string }) {
  const [outcome, setOutcome] = useState<Outcome<{ state: string; fidelity: number }>>();
  useEffect(() => void solve(mystery, answer).then(setOutcome), [mystery, answer]);
  return (
    <div className="solution" role="status">
      {outcome && 'problem' in outcome && <Fault>{outcome.problem.message}</Fault>}
      {outcome && 'value' in outcome && (
        <>
          <Portrait role="The truth" spec={outcome.value.state} />
          <Portrait role="Your guess" spec={answer} />
          <p>
            <small>Fidelity, from 0 to 1</small>
            <strong>{formatFixed(outcome.value.fidelity, 3)}</strong>
          </p>
        </>
      )}
    </div>
  );
}

export default function MysteryBanner() {
  const mystery = useExplorer(({ view }) => view.mystery);
  const answer = useExplorer(({ view }) => view.answer);
  return (
    <section className="card mystery" aria-label="Mystery state">
      {answer ? (
        <Solution key={mystery + answer} mystery={mystery} answer={answer} />
      ) : (
        <Challenge mystery={mystery} />
      )}
      <IconButton icon="close" label="Leave the mystery" onClick={leave} />
    </section>
  );
}
