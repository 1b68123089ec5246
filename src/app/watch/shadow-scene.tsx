import { useMemo } from 'react';
import type { Frame } from '../../engine/frame.ts';
import type { ScenePicture } from '../../engine/watch/scenes.ts';
import { spanOf } from '../../figures/figure.ts';
import { formatFixed, formatNumber } from '../../numerics/format.ts';
import { marginalFigure } from '../../figures/measurement.ts';
import { rayFigure, wignerImage } from '../../figures/watch.ts';
import { degrees } from '../../numerics/angles.ts';
import { numberParameter } from '../../parameters/parameter.ts';
import { useMarginal } from '../panels/measurement.tsx';
import { FigurePanel } from '../plots/panel.tsx';
import { useSteady } from '../state/steady.ts';
import { adjust, useExplorer } from '../state/store.ts';
import { viewParameters } from '../state/view.ts';
import { usePlayback } from './playback.ts';
import { Stage } from './stage.tsx';
import { TurntablePanel } from './turntable.tsx';
import { useScene, useSubject } from './use-scene.ts';
import { ViewControl } from '../controls/view-control.tsx';

const CAPTION =
  'No detector sees W itself. At the phase φ it sees a shadow: W added up along parallel rays. Where W is negative, positive parts of the same ray make up for it, so a true shadow never falls below zero. Loss then shrinks the shadow and blurs it.';

const PHASE = { name: 'phi', parameter: { ...viewParameters.phi, help: 'The direction that is measured.' } };

/** From the shadow itself, which unlike the plotted ray does not depend on the map's grid. */
function heightAt({ x, density }: ScenePicture<'shadow'>, ray: number): number {
  const position = (ray - x[0]) / (x[1] - x[0]);
  const below = Math.floor(position);
  return density[below] + (position - below) * (density[below + 1] - density[below]) || 0;
}

export function ShadowScene({ frame }: { frame: Frame }) {
  const playback = usePlayback({ key: 'phi', first: 0, last: 180, speed: () => 15 });
  const phi = playback.place;
  const ray = useExplorer(({ view }) => view.ray);
  const { picture, behind } = useScene('shadow', { phi }, frame);
  const marginal = useMarginal(phi, frame);
  const { field, known, limit } = useSubject(frame);
  const image = useMemo(() => wignerImage(field, frame.grid, limit), [field, frame.grid, limit]);
  const radius = useSteady(picture?.radius ?? 1);
  const along = picture && rayFigure(image, radius, picture.phi, ray);
  const rayParameter = numberParameter({
    ...viewParameters.ray,
    slider: { min: -radius, max: radius, step: 0.02 },
  });

  return (
    <Stage
      caption={CAPTION}
      playback={playback}
      scrubbed={PHASE}
      controls={<ViewControl name="ray" parameter={rayParameter} />}
      behind={behind || !marginal}
    >
      {picture && along && marginal && (
        <>
          <TurntablePanel
            title={`${known ? 'W' : 'The estimate'} and its shadow`}
            className="leading tall"
            image={image}
            radius={radius}
            phi={picture.phi}
            x={picture.x}
            curve={picture.density}
            light="cast"
            summary={`W, and its shadow at ${picture.phi}°, which runs from ${formatFixed(spanOf(picture.density)[0], 3)} to ${formatNumber(spanOf(picture.density)[1])}.`}
            onTurn={(to) => playback.seek(to, true)}
            ray={{ x: ray, onMove: (x) => adjust({ view: { ray: x } }) }}
          />
          <FigurePanel
            title="Along one ray"
            tools={
              <p className="reading-out">
                net area, the shadow’s height: <b>{formatFixed(heightAt(picture, ray), 3)}</b>
              </p>
            }
            figure={along}
          />
          <FigurePanel
            title={`What the detector reads at ${degrees(marginal.phase).toFixed(0)}°`}
            figure={marginalFigure(marginal, radius, frame.reference?.kind ?? '')}
          />
        </>
      )}
    </Stage>
  );
}
