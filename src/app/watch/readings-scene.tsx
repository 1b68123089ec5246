import { memo, useMemo } from 'react';
import type { Frame } from '../../engine/frame.ts';
import { sweepEnds } from '../../engine/watch/sweeps.ts';
import type { Image } from '../../figures/figure.ts';
import { formatCount, formatNumber } from '../../numerics/format.ts';
import { layOut } from '../../figures/layout.ts';
import { arrivalsFigure, wignerMap } from '../../figures/watch.ts';
import { degrees } from '../../numerics/angles.ts';
import { distances } from '../../numerics/grid.ts';
import { numberParameter } from '../../parameters/parameter.ts';
import { PlotTools } from '../export/plot-tools.tsx';
import { FigurePanel, Panel } from '../plots/panel.tsx';
import { Picture } from '../plots/picture.tsx';
import { useSteady } from '../state/steady.ts';
import { useExplorer } from '../state/store.ts';
import { viewParameters } from '../state/view.ts';
import { Apparatus } from './apparatus.tsx';
import { usePlayback } from './playback.ts';
import { Stage } from './stage.tsx';
import { useScene, useSubject } from './use-scene.ts';

const CAPTION =
  'Each pulse of light gives one number, and is gone. The local oscillator’s phase φ chooses which quadrature that number measures. One reading says almost nothing; as the phase sweeps to and fro, thousands of them draw the state.';

/** The first sweep is slow enough to follow single readings. */
const sweepSeconds = (sweep: number) => (sweep === 1 ? 7 : 3);

const SourcePicture = memo(function SourcePicture({ image }: { image: Image }) {
  const axis = { label: '', range: image.x };
  const layout = layOut({ x: axis, y: axis, square: true }, { width: 160, height: 160 });
  return <Picture image={image} x={image.x} y={image.y} layout={layout} />;
});

export function ReadingsScene({ frame }: { frame: Frame }) {
  const { readingCount: n, grid, settings } = frame;
  const dealt = useExplorer(({ source }) => !!source);
  const playback = usePlayback({
    key: 'arrived',
    first: 1,
    last: n,
    speed: (count) => {
      const ends = sweepEnds(n);
      const sweep = ends.findIndex((end) => end > count);
      return sweep < 0 ? n : (ends[sweep] - ends[sweep - 1]) / sweepSeconds(sweep);
    },
  });
  const { picture, behind } = useScene('readings', { arrived: playback.place, dealt }, frame);
  const { field, known, limit } = useSubject(frame);
  const reach = useSteady(picture?.reach ?? 1);
  const goal = known ? 'True state' : 'From all the readings';
  const goalMap = useMemo(() => wignerMap(goal, field, grid, limit), [goal, field, grid, limit]);
  const figures = useMemo(
    () =>
      picture && {
        arrivals: arrivalsFigure({ ...picture, reach }, picture.count === n),
        estimate: wignerMap('Estimate', picture.wigner, picture.grid, limit),
        error:
          picture.wigner.length === field.length ? distances(picture.wigner, field, picture.grid).sup : NaN,
      },
    [picture, reach, n, limit, field],
  );
  const parameter = numberParameter({
    ...viewParameters.arrived,
    max: Math.max(n, 2),
    slider: { logarithmic: true },
  });
  // The slider rounds to two digits, so its end may fall short of n.
  const seek = (count: number, gesture: boolean) =>
    playback.seek(gesture && count >= Number(n.toPrecision(2)) ? n : count, gesture);

  return (
    <Stage
      caption={CAPTION}
      playback={{ ...playback, seek }}
      scrubbed={{ name: 'arrived', parameter }}
      behind={behind}
    >
      {picture && figures && (
        <>
          <Panel title="Homodyne detector" className="bench">
            <div className="plot">
              <Apparatus
                eta={settings.eta}
                phase={degrees(picture.latest.phase.at(-1)!)}
                running={playback.playing}
                reading={picture.latest.quadrature.at(-1)}
                reach={reach}
                source={known && <SourcePicture image={goalMap.image!} />}
              />
              <PlotTools />
            </div>
          </Panel>
          <FigurePanel title="Estimate" className="square leading" figure={figures.estimate}>
            <p className="reading-out">
              1/<var className="symbol">h</var> = <b>{formatNumber(1 / picture.bandwidth, 2)}</b>
              {known && (
                <>
                  {' '}
                  · sup error <b>{formatNumber(figures.error, 2)}</b>
                </>
              )}
            </p>
          </FigurePanel>
          <FigurePanel
            title={`${formatCount(picture.count)} of ${formatCount(n)} readings`}
            figure={figures.arrivals}
          />
          <FigurePanel title={goal} className="square" figure={goalMap} />
        </>
      )}
    </Stage>
  );
}
