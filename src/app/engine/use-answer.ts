import type { Remote } from 'comlink';
import { useEffect, useState } from 'react';
import type { Session } from '../../engine/session.ts';
import { ask } from './worker.ts';

export type Question<Answer> = (session: Remote<Session>) => Promise<Answer | undefined>;

function latestWins<Answer>(deliver: (answer: Answer) => void) {
  let waiting: Question<Answer> | undefined;
  let busy = false;
  return async (question: Question<Answer>) => {
    waiting = question;
    if (busy) return;
    busy = true;
    while (waiting) {
      const next = waiting;
      waiting = undefined;
      // The lane reports a crash. A side panel only keeps its last picture.
      const answer = await ask(next).catch(() => undefined);
      if (answer !== undefined) deliver(answer);
    }
    busy = false;
  };
}

/** The session's latest answer to a question, asked again whenever `version` changes, with one request in flight. */
export function useAnswer<Answer>(question: Question<Answer>, version: unknown): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  const [send] = useState(() => latestWins<Answer>(setAnswer));
  useEffect(() => void send(question), [send, question, version]);
  return answer;
}
