import './apparatus.css';
import { type ReactNode, useId } from 'react';
import { formatFixed, formatNumber } from '../../numerics/format.ts';
import { radians } from '../../numerics/angles.ts';
import { typeset } from '../typeset.tsx';

export interface ApparatusProps {
  eta: number;
  /** The local oscillator's, in degrees. */
  phase: number;
  /** Pulses travel along the beams. */
  running?: boolean;
  /** The last reading, on a meter that runs to ±`reach`. */
  reading?: number;
  reach?: number;
  /** HTML that fills the source's square, such as a picture of the state. */
  source?: ReactNode;
}

const SIGNAL = 'M104,140H340';
const OSCILLATOR = 'M104,272H340V140';
const OUTPUTS = 'M340,140H440M340,140V58';
const WAVE = { from: 128, length: 176, wavelength: 44, height: 11 };
const METER = { x: 580, y: 190, half: 66 };

function wavePath(phase: number): string {
  const points = Array.from({ length: WAVE.length / 2 + 1 }, (_, i) => {
    const envelope = Math.sin((2 * Math.PI * i) / WAVE.length) ** 0.6 || 0;
    const height = WAVE.height * envelope * Math.cos((4 * Math.PI * i) / WAVE.wavelength - radians(phase));
    return `${WAVE.from + 2 * i},${(272 - height).toFixed(1)}`;
  });
  return `M${points.join(' ')}`;
}

function Label({ at: [x, y], anchor = 'middle', minor, children }: LabelProps) {
  return (
    <text x={x} y={y} textAnchor={anchor} className={minor ? 'minor' : undefined}>
      {typeset(children, 'tspan')}
    </text>
  );
}

interface LabelProps {
  at: [number, number];
  anchor?: 'start' | 'middle' | 'end';
  minor?: boolean;
  children: string;
}

/** `share` is its part of the light, with the imbalance much exaggerated. */
function Photodiode({ transform, share }: { transform: string; share: number }) {
  const shape = 'M0,-19h7a19,19 0 0 1 0,38h-7z';
  return (
    <g transform={transform}>
      <path className="part" d={shape} />
      <path className="lit" d={shape} opacity={0.9 * share} />
    </g>
  );
}

function Dial({ phase }: { phase: number }) {
  const [x, y] = [24 * Math.cos(radians(phase)), -24 * Math.sin(radians(phase))];
  return (
    <g transform="translate(430,282)">
      <path className="part" d="M-24,0a24,24 0 0 1 48,0z" />
      <path className="swept" d={`M0,0H24A24,24 0 0 0 ${x},${y}z`} />
      <path className="needle" d={`M0,0L${x},${y}`} />
    </g>
  );
}

function Meter({ share }: { share?: number }) {
  const level = -(share ?? 0) * METER.half;
  return (
    <g transform={`translate(${METER.x},${METER.y})`}>
      <rect className="part" x={-20} y={-METER.half - 8} width={40} height={2 * METER.half + 16} rx={8} />
      {[-3, -2, -1, 0, 1, 2, 3].map((tick) => (
        <path
          key={tick}
          className="tick"
          d={`M${tick ? -6 : -13},${(tick * METER.half) / 3}H${tick ? 6 : 13}`}
        />
      ))}
      {share !== undefined && (
        <>
          <path className="level" d={`M0,0V${level}`} />
          <circle className="reading" cy={level} r={6} />
        </>
      )}
    </g>
  );
}

/** A balanced homodyne detector. Its losses are drawn as one plate in the signal's path. */
export function Apparatus({ eta, phase, running, reading, reach = 5, source }: ApparatusProps) {
  const glow = useId();
  const share = reading === undefined ? undefined : Math.min(Math.max(reading / reach, -1), 1);
  const efficiency = formatNumber(eta, 3, { trim: true });
  const summary = `A homodyne detector. A share η = ${efficiency} of the signal meets a strong local oscillator, at the phase ${phase.toFixed(0)}°, on a 50:50 beam splitter. The difference of two photodiodes’ currents is the reading.`;
  return (
    <div className={running ? 'apparatus running' : 'apparatus'}>
      <svg viewBox="0 0 640 320" role="img" aria-label={summary}>
        <radialGradient id={glow}>
          <stop className="glow" />
          <stop className="glow" offset={1} stopOpacity={0} />
        </radialGradient>
        <path className="beam pump" d="M64,252V180" />
        <path className="beam oscillator" d={OSCILLATOR} />
        <path className="beam oscillator halved" d={OUTPUTS} />
        <path className="wave" d={wavePath(phase)} />
        <path className="beam signal" d="M104,140H200" />
        <path className="beam signal" d="M200,140H340" opacity={0.15 + 0.85 * eta} />
        <path className="beam signal halved" d={OUTPUTS} opacity={0.15 + 0.85 * eta} />
        <g opacity={Math.sqrt(1 - eta)}>
          <path className="beam signal halved" d="M200,140V84m-5,7l5,-8l5,8" />
          <path className="vacuum" d="M200,190V140" />
        </g>
        <path className="pulses signal" d={SIGNAL} />
        <path className="pulses oscillator" d={OSCILLATOR} />
        <path className="pulses oscillator" d={OUTPUTS} />

        <path
          className="wire"
          d="M340,32V26q0,-8 8,-8H572q8,0 8,8V46M466,140H492q8,0 8,-8V70q0,-8 8,-8H564M580,78V116"
        />
        <path className="wire control" d="M360,280q8,-6 16,-6H406" />
        <rect className="part" x={24} y={100} width={80} height={80} rx={10} />
        {!source && (
          <path className="sketch" d="M34,152c12,0 14,-30 20,-30s6,40 10,40s4,-40 10,-40s8,30 20,30" />
        )}
        <rect className="part" x={24} y={252} width={80} height={40} rx={8} />
        <rect
          className="glass"
          x={-20}
          y={-3}
          width={40}
          height={6}
          rx={1.5}
          transform="translate(200,140) rotate(-45)"
        />
        <circle cx={340} cy={140} r={34} fill={`url(#${glow})`} />
        <rect className="glass" x={318} y={118} width={44} height={44} rx={3} />
        <path className="coating" d="M319,161L361,119" />
        <g transform={`translate(340,272) rotate(-45) translate(0,${phase / 45 - 1})`}>
          <rect className="part" x={-10} y={5} width={20} height={16} rx={2} />
          <path className="tick" d="M-10,11h20M-10,16h20" />
          <rect className="mirror" x={-24} width={48} height={6} rx={1.5} />
        </g>
        <Photodiode transform="translate(340,58) rotate(-90)" share={0.5 + (share ?? 0) / 2} />
        <Photodiode transform="translate(440,140)" share={0.5 - (share ?? 0) / 2} />
        <circle className="part" cx={580} cy={62} r={16} />
        <path className="sign" d="M573,62h14" />
        <Dial phase={phase} />
        <Meter share={share} />

        <Label at={[64, 90]}>Source</Label>
        <Label at={[64, 277]}>Laser</Label>
        <Label at={[200, 52]}>Loss</Label>
        <Label at={[200, 72]} minor>{`1 − η = ${formatNumber(1 - eta, 3, { trim: true })}`}</Label>
        {eta < 1 && (
          <Label at={[200, 206]} minor>
            vacuum
          </Label>
        )}
        <Label at={[216, 306]}>Local oscillator</Label>
        <Label at={[354, 190]} anchor="start">
          Beam splitter
        </Label>
        <Label at={[354, 210]} anchor="start" minor>
          50:50
        </Label>
        <Label at={[428, 86]}>Photodiodes</Label>
        <Label at={[430, 306]}>{`Phase φ = ${phase.toFixed(0)}°`}</Label>
        <Label at={[METER.x, 286]}>Reading</Label>
        <Label at={[METER.x, 306]} minor>
          {reading === undefined ? 'y' : `y = ${formatFixed(reading, 2)}`}
        </Label>
      </svg>
      {source && <div className="source">{source}</div>}
    </div>
  );
}
