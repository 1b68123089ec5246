import { useMemo, useRef } from 'react';
import { layOut } from '../../figures/layout.ts';
import type { Sketch } from '../../figures/papers-sketches.ts';
import { Marks } from '../plots/marks.tsx';
import { Picture } from '../plots/picture.tsx';
import { useSize } from '../plots/use-size.ts';

/** A figure drawn to the edges of its box, with no axes. */
export function SketchBox({ sketch }: { sketch?: Sketch }) {
  const box = useRef<HTMLSpanElement>(null);
  const size = useSize(box);
  const drawn = useMemo(() => {
    if (!sketch || !size?.height) return undefined;
    const figure = sketch(size.width / size.height);
    // A box that is larger by the margins has a frame of the size wanted.
    const framed = layOut(figure, size);
    const larger = { width: 2 * size.width - framed.width, height: 2 * size.height - framed.height };
    return { ...figure, layout: { ...layOut(figure, larger), left: 0, top: 0 } };
  }, [sketch, size]);
  return (
    <span ref={box} className="paper-sketch">
      {drawn?.image && (
        <Picture image={drawn.image} x={drawn.x.range} y={drawn.y.range} layout={drawn.layout} />
      )}
      {drawn && <Marks marks={drawn.marks} layout={drawn.layout} />}
    </span>
  );
}
