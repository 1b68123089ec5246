import { memo, useEffect, useId, useRef, useState } from 'react';
import { fieldImage } from '../../figures/phase-space.ts';
import { paint } from '../../figures/raster.ts';
import { largestMagnitude } from '../../numerics/grid.ts';
import { states } from '../../quantum/states/catalogue.ts';
import { formatState, parseState } from '../../quantum/states/spec.ts';
import { useRun } from '../engine/lanes.ts';
import { ask } from '../engine/worker.ts';
import { change } from '../state/store.ts';
import { useTheme } from '../state/theme.ts';

const THUMBNAIL = 80;

export const Thumbnail = memo(function Thumbnail({ name }: { name: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [field, setField] = useState<Float64Array>();
  const theme = useTheme();
  // The first picture goes first.
  const due = useRun((run) => run.frame !== undefined || run.status !== 'working');
  useEffect(() => {
    if (due && !field) void ask((session) => session.thumbnail(name, THUMBNAIL)).then(setField, () => {});
  }, [due, field, name]);
  useEffect(() => {
    if (!field) return;
    const scale = { palette: 'wigner', limit: largestMagnitude(field) } as const;
    const image = fieldImage(field, { extent: 1, size: THUMBNAIL }, scale, 'W');
    const data = new ImageData(THUMBNAIL, THUMBNAIL);
    const pixels = new Uint32Array(data.data.buffer);
    paint(image, { pixels, width: THUMBNAIL, height: THUMBNAIL, x: image.x, y: image.y }, theme);
    canvas.current!.getContext('2d')!.putImageData(data, 0, 0);
  }, [field, theme]);
  return <canvas ref={canvas} width={THUMBNAIL} height={THUMBNAIL} />;
});

/** The catalogue as thumbnails, for choosing the simulated state or a target. */
export function StatePicker({ setting, chosen }: { setting: 'state' | 'target'; chosen?: string }) {
  const group = useId();
  return (
    <div className="thumbnails" role="radiogroup" aria-label={setting === 'state' ? 'State' : 'Target state'}>
      {Object.entries(states).map(([name, { label, explanation }]) => (
        <label key={name} title={explanation}>
          <input
            type="radio"
            name={group}
            checked={name === chosen}
            onChange={() =>
              change({ settings: { [setting]: formatState(parseState(name)) }, view: { zoom: '' } })
            }
          />
          <Thumbnail name={name} />
          <span>{label}</span>
        </label>
      ))}
    </div>
  );
}
