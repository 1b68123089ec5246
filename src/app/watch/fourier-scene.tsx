import { useMemo } from 'react';
import type { Frame } from '../../engine/frame.ts';
import { settingParameters } from '../../engine/settings.ts';
import { supportOf } from '../../estimators/linear/filter.ts';
import { formatNumber } from '../../numerics/format.ts';
import type { Layout } from '../../figures/layout.ts';
import { gainFigure, noiseGain, planeFigure, sliceFigure } from '../../figures/watch-fourier.ts';
import { wignerMap } from '../../figures/watch.ts';
import { trackOf } from '../controls/track.ts';
import { PhaseControl, usePhi } from '../panels/phase.tsx';
import { FigurePanel } from '../plots/panel.tsx';
import type { Point } from '../plots/pointer.tsx';
import { adjust } from '../state/store.ts';
import { viewParameters } from '../state/view.ts';
import { usePlayback } from './playback.ts';
import { Stage } from './stage.tsx';
import { useScene, useSubject } from './use-scene.ts';

const CAPTION =
  'The Fourier transform of a shadow is one slice through the transform of W. Loss damps its high frequencies by exp(−γ\u200at²), and undoing that multiplies their noise too. Drag the cut-off: too low loses the fringes, and too high lets the noise in.';

const SWEPT = { name: 'swept', parameter: viewParameters.swept };

const bandwidths = trackOf(settingParameters.bandwidth);

function cutOffAt(t: number) {
  const bandwidth = bandwidths.valueAt(bandwidths.positionOf(1 / Math.max(t, 0.1)));
  adjust({ settings: { bandwidth } });
}

const alongAxis = ({ x }: Point) => cutOffAt(x);

/** Pales what the cut-off throws away, and gives its circle a handle. */
function Veil({ layout, cutOff, support }: { layout: Layout; cutOff: number; support: number }) {
  const { width, height, x } = layout;
  const [r, kept] = [cutOff, support].map((t) => x.toPixel(t) - x.toPixel(0));
  const hole = `M${width / 2 - kept - 1},${height / 2}a1,1 0 0 0 ${2 * kept + 2},0a1,1 0 0 0 ${-2 * kept - 2},0`;
  return (
    <svg aria-hidden="true">
      <path className="veil" d={`M0.5,0.5H${width - 0.5}V${height - 0.5}H0.5z${hole}`} />
      <g
        className="handle cut-off"
        transform={`translate(${width / 2 + r / Math.SQRT2},${height / 2 + r / Math.SQRT2})`}
      >
        <circle r={13} />
        <text dy="0.32em" textAnchor="middle">
          1/<tspan className="symbol">h</tspan>
        </text>
      </g>
    </svg>
  );
}

export function FourierScene({ frame }: { frame: Frame }) {
  const playback = usePlayback({ key: 'swept', first: 1, last: 180, speed: () => 15 });
  const swept = playback.place;
  const chosen = usePhi();
  const { picture, behind } = useScene('fourier', { swept, phi: swept < 180 ? swept : chosen }, frame);
  const { limit } = useSubject(frame);
  const eta = Number(frame.resolved.assumedEta);
  const figures = useMemo(
    () =>
      picture && {
        plane: planeFigure(picture),
        estimate: wignerMap('Estimate', picture.wigner, picture.grid, limit),
        slice: sliceFigure(picture),
        gain: gainFigure(picture, eta),
      },
    [picture, eta, limit],
  );

  return (
    <Stage caption={CAPTION} playback={playback} scrubbed={SWEPT} behind={behind}>
      {picture && figures && (
        <>
          <FigurePanel
            title="Fourier plane"
            className="square"
            figure={figures.plane}
            onDrag={({ x, y }) => cutOffAt(Math.hypot(x, y))}
            overlay={(layout) => (
              <Veil layout={layout} cutOff={picture.band.cutOff} support={supportOf(picture.band)} />
            )}
          />
          <FigurePanel title="Estimate" className="square leading" figure={figures.estimate} />
          <FigurePanel
            title={`The slice at ${picture.phi.toFixed(0)}°`}
            tools={swept === 180 && <PhaseControl />}
            figure={figures.slice}
            onDrag={alongAxis}
          />
          <FigurePanel
            title="Noise gain"
            tools={
              <p className="reading-out">
                at the cut-off: <b>× {formatNumber(noiseGain(picture.band.cutOff, eta), 2)}</b>
              </p>
            }
            figure={figures.gain}
            onDrag={alongAxis}
          />
        </>
      )}
    </Stage>
  );
}
