import { useEffect, useEffectEvent, useState } from 'react';
import { adjust, change, useExplorer } from '../state/store.ts';
import { lessMotion } from '../state/ticks.ts';
import { defaultView } from '../state/view.ts';

export interface Timeline {
  /** The key of the view that holds the place. */
  key: 'arrived' | 'phi' | 'swept';
  first: number;
  last: number;
  /** In units a second, at a place. */
  speed: (place: number) => number;
}

export interface Playback {
  place: number;
  playing: boolean;
  toggle: () => void;
  seek: (place: number, gesture: boolean) => void;
}

/** After a longer wait than this, as in a hidden tab, a scene carries on where it was. */
const LONGEST_STEP_MS = 250;

/** Plays a scene. Its place goes into the link only when it rests, so that one play is one step of history. */
export function usePlayback({ key, first, last, speed }: Timeline): Playback {
  const linked = useExplorer(({ view }) => view[key]);
  const asked = useExplorer(({ view }) => view.playing) && !lessMotion.matches;
  const [pressed, setPressed] = useState(false);
  const [head, setHead] = useState<number>();
  const playing = pressed || asked;

  const seek = (place: number, gesture: boolean) => {
    setPressed(false);
    // The end of the readings stays the end when n grows.
    const stored = key === 'arrived' && place >= last ? defaultView.arrived : place;
    (gesture ? adjust : change)({ view: { [key]: stored, playing: false } });
  };
  const advance = useEffectEvent((from: number | undefined, seconds: number) => {
    const place = from === undefined ? (linked < last ? linked : first) : from + seconds * speed(from);
    if (place < last) setHead(Math.floor(place));
    else seek(last, false);
    return place;
  });

  useEffect(() => {
    if (!playing) return;
    let place: number | undefined;
    let before = 0;
    let request = requestAnimationFrame(function step(now) {
      request = requestAnimationFrame(step);
      place = advance(place, Math.min(now - before, LONGEST_STEP_MS) / 1000);
      before = now;
    });
    const stop = () => setPressed(false);
    addEventListener('popstate', stop);
    return () => {
      cancelAnimationFrame(request);
      removeEventListener('popstate', stop);
      setHead(undefined);
    };
  }, [playing, linked]);

  const place = Math.min((playing ? head : undefined) ?? linked, last);
  return { place, playing, seek, toggle: () => (playing ? seek(place, false) : setPressed(true)) };
}
