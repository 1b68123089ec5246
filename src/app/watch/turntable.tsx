import './turntable.css';
import { useMemo, useRef } from 'react';
import type { Range } from '../../figures/figure.ts';
import { layOut } from '../../figures/layout.ts';
import { screenCurve, type Turntable, TURNTABLE_EDGE, turntableFigure } from '../../figures/watch.ts';
import { degrees, radians } from '../../numerics/angles.ts';
import { PlotTools } from '../export/plot-tools.tsx';
import { ColourBar } from '../plots/keys.tsx';
import { Panel, type PanelProps } from '../plots/panel.tsx';
import { Picture } from '../plots/picture.tsx';
import { Handle, whilePressed } from '../plots/pointer.tsx';
import { useSize } from '../plots/use-size.ts';

interface TurntableProps extends Turntable, Pick<PanelProps, 'title' | 'className'> {
  /** Light falls from the disc on to the screen, or is thrown back from it. */
  light: 'cast' | 'thrown';
  onTurn: (phi: number) => void;
  /** One ray, to be dragged along the screen. */
  ray?: { x: number; onMove: (x: number) => void };
}

const RAYS = [-0.8, -0.6, -0.4, -0.2, 0, 0.2, 0.4, 0.6, 0.8];

/** Follows a pressed pointer, in radii from the centre of the disc, with p upward. */
const dragged = (onMove: (q: number, p: number) => void) =>
  whilePressed<SVGGElement>(({ currentTarget, clientX, clientY }) => {
    const { left, top, width, height } = currentTarget.ownerSVGElement!.getBoundingClientRect();
    const unit = Math.min(width, height) / 2 / TURNTABLE_EDGE;
    onMove((clientX - left - width / 2) / unit, (top + height / 2 - clientY) / unit);
  });

/** Everything that turns with the phase, drawn as at φ = 0. `unit` is the disc's radius in pixels. */
function Screen({ unit, light, onTurn, ray, ...turntable }: TurntableProps & { unit: number }) {
  const { radius, phi } = turntable;
  const { zero, along, up } = screenCurve(turntable);
  const points = Array.from(along, (at, i) => `${(unit * at).toFixed(1)},${(-unit * up[i]).toFixed(1)}`).join(
    ' ',
  );
  const screen = -unit * zero;
  const rim = (at: number) => unit * Math.sqrt(Math.max(1 - at * at, 0));
  const arrow = (at: number) =>
    light === 'cast'
      ? `M${unit * at - 3},${screen + 7}l3,-5l3,5`
      : `M${unit * at - 3},${-rim(at) - 7}l3,5l3,-5`;
  const turn = (q: number, p: number) => onTurn(Math.round(degrees(Math.atan2(Math.max(p, 0), q))));
  const [cos, sin] = [Math.cos(radians(phi)), Math.sin(radians(phi))];
  const slide = (q: number, p: number) =>
    ray!.onMove(Number((radius * Math.min(Math.max(q * cos + p * sin, -1), 1)).toFixed(2)));
  const upright = (x: number, y: number) => `translate(${x},${y}) rotate(${phi})`;
  const at = ray ? Math.min(Math.max(ray.x / radius, -1), 1) : 0;
  return (
    <g transform={`rotate(${-phi})`}>
      <path className="rays" d={RAYS.map((x) => `M${unit * x},${-rim(x)}V${screen}${arrow(x)}`).join('')} />
      <path className="phase-axis" d={`M${-unit},0H${unit}`} />
      <path className="mark band ink-estimate" d={`M${-unit},${screen} ${points} ${unit},${screen}`} />
      <path className="screen" d={`M${-unit},${screen}H${unit}`} />
      <path className="mark line ink-estimate" d={`M${points}`} />
      <Handle transform={upright(unit, 0)} symbol="φ" {...dragged(turn)} />
      {ray && (
        <>
          <path
            className="ray"
            d={`M${unit * at},${unit * 1.14}V${-unit * up[Math.round(((at + 1) / 2) * (up.length - 1))]}`}
          />
          <Handle transform={upright(unit * at, unit * 1.14)} symbol="x" {...dragged(slide)} />
        </>
      )}
    </g>
  );
}

/** A disc of phase space with its turning screen. The scene's sliders do all that its handles do. */
export function TurntablePanel(props: TurntableProps) {
  const { title, className, image, radius, summary } = props;
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const range = useMemo<Range>(() => [-radius, radius], [radius]);
  const unit = size ? Math.floor(Math.min(size.width, size.height) / 2 / TURNTABLE_EDGE) : 0;
  const axis = { label: '', range };
  const disc = size && {
    ...layOut({ x: axis, y: axis }, size),
    left: size.width / 2 - unit,
    top: size.height / 2 - unit,
    width: 2 * unit,
    height: 2 * unit,
  };
  return (
    <Panel title={title} className={className} tools={<ColourBar scale={image.scale} label={image.label} />}>
      <div ref={box} className="plot turntable">
        {disc && unit > 0 && (
          <>
            <Picture image={image} x={range} y={range} layout={disc} />
            <svg {...size} className="drawing" role="img" aria-label={summary}>
              <g transform={`translate(${size.width / 2},${size.height / 2})`}>
                <circle className="rim" r={unit} />
                <path className="rim" d={`M${unit - 6},0h6M0,${6 - unit}v-6M${-unit},0h6M0,${unit}v-6`} />
                <text className="symbol" x={unit - 22} y={4} textAnchor="middle">
                  q
                </text>
                <text className="symbol" y={26 - unit} x={-9} textAnchor="middle">
                  p
                </text>
                <Screen {...props} unit={unit} />
              </g>
            </svg>
          </>
        )}
        <PlotTools figure={turntableFigure(props)} />
      </div>
    </Panel>
  );
}
