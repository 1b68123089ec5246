import { useMemo } from 'react';
import type { Frame } from '../../engine/frame.ts';
import type { ScenePicture } from '../../engine/watch/scenes.ts';
import { scaleFor } from '../../figures/colour.ts';
import { formatNumber } from '../../numerics/format.ts';
import { histogramFigure, profileFigure, wignerImage, wignerMap } from '../../figures/watch.ts';
import { largestMagnitude } from '../../numerics/grid.ts';
import { FigurePanel } from '../plots/panel.tsx';
import { useExplorer } from '../state/store.ts';
import { viewParameters } from '../state/view.ts';
import { usePlayback } from './playback.ts';
import { Stage } from './stage.tsx';
import { TurntablePanel } from './turntable.tsx';
import { useScene, useSubject } from './use-scene.ts';
import { ViewControl } from '../controls/view-control.tsx';

const CAPTION =
  'To undo the shadows, smear each one back along its rays and take the mean. On its own that gives a blur that is never negative. Filter each shadow first, and its negative side lobes cancel the blur: the mean becomes W, fringes and all.';

const SWEPT = { name: 'swept', parameter: viewParameters.swept };

const limitOf = (field: Float64Array) => scaleFor('wigner', largestMagnitude(field)).limit;

function figuresOf(picture: ScenePicture<'projection'>, eta: number, limit: number) {
  const { filtered, kernel, profile, smear, mean, grid } = picture;
  return {
    smear: wignerImage(smear, grid, limitOf(smear), 'the smear'),
    mean: wignerMap('The mean of the smears', mean, grid, filtered ? limit : limitOf(mean)),
    histogram: histogramFigure(picture, eta),
    kernel: profileFigure(picture, kernel, 'K', 'What is put in the place of each reading'),
    profile: profileFigure(picture, profile, filtered ? 'filtered' : 'density', 'The curve that is smeared'),
  };
}

export function ProjectionScene({ frame }: { frame: Frame }) {
  const angles = useExplorer(({ view }) => view.angles);
  const filtered = useExplorer(({ view }) => view.filtered);
  const playback = usePlayback({
    key: 'swept',
    first: 1,
    last: 180,
    speed: () => 180 / Math.min(angles, 15),
  });
  // Every place between two angles is the same picture.
  const swept = (180 * (Math.ceil((playback.place * angles) / 180) - 0.5)) / angles;
  const { picture, behind } = useScene('projection', { swept, angles, filtered }, frame);
  const { limit } = useSubject(frame);
  const eta = Number(frame.resolved.assumedEta);
  const figures = useMemo(() => picture && figuresOf(picture, eta, limit), [picture, eta, limit]);
  const at = picture && `${formatNumber(picture.phi, 3, { trim: true })}°`;

  return (
    <Stage
      caption={CAPTION}
      playback={playback}
      scrubbed={SWEPT}
      controls={
        <>
          <ViewControl name="angles" />
          <ViewControl name="filtered" />
        </>
      }
      behind={behind}
    >
      {picture && figures && (
        <>
          <TurntablePanel
            title={`The smear at ${at}`}
            className="half"
            image={figures.smear}
            radius={picture.radius}
            phi={picture.phi}
            x={picture.x}
            curve={picture.profile}
            light="thrown"
            summary={`The ${picture.filtered ? 'filtered' : 'plain'} shadow at ${at}, smeared back across phase space.`}
            onTurn={(to) => playback.seek(Math.min(to + 1, 180), true)}
          />
          <FigurePanel
            title={`Mean of ${picture.count} of ${picture.angles} smears`}
            className="square half leading"
            figure={figures.mean}
          />
          <FigurePanel title={`The readings near ${at}…`} figure={figures.histogram} />
          <FigurePanel
            title={picture.filtered ? '…each replaced by the kernel…' : '…each left as a spike…'}
            figure={figures.kernel}
          />
          <FigurePanel title="…make the curve to smear" figure={figures.profile} />
        </>
      )}
    </Stage>
  );
}
