import { useCallback } from 'react';
import type { Frame } from '../../engine/frame.ts';
import type { Moment, SceneName, ScenePicture } from '../../engine/watch/scenes.ts';
import { scaleFor } from '../../figures/colour.ts';
import { sharedLimit } from '../../figures/phase-space.ts';
import { exploreLane } from '../engine/lanes.ts';
import { type Question, useAnswer } from '../engine/use-answer.ts';
import { useSteady } from '../state/steady.ts';

/** The worker's latest picture of a scene, and whether it is `behind` the frame or the moment. */
export function useScene<Name extends SceneName>(name: Name, moment: Moment<Name>, frame: Frame) {
  const text = JSON.stringify(moment);
  const question = useCallback<Question<{ picture: unknown; text: string; frame: Frame }>>(
    async (session) => {
      const picture = await session.scene(name, JSON.parse(text) as Moment<Name>, exploreLane.name);
      return picture && { picture, text, frame };
    },
    [name, text, frame],
  );
  const answer = useAnswer(question, frame);
  return {
    picture: answer?.picture as ScenePicture<Name> | undefined,
    behind: answer?.text !== text || answer.frame !== frame,
  };
}

/** The state that is watched: the truth, or for measured light the estimate from all the readings. */
export function useSubject({ reference, wigner }: Frame) {
  const truth = reference?.kind === 'truth' ? reference.wigner : undefined;
  const limit = useSteady(scaleFor('wigner', sharedLimit([wigner], truth)).limit);
  return { field: truth ?? wigner, known: !!truth, limit };
}
