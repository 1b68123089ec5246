import './previews.css';
import { useMemo } from 'react';
import type { Inspection, ReadingsPreview, TablePreview } from '../../engine/inspection.ts';
import { type Axis, type Figure, rangeAround, spanOf } from '../../figures/figure.ts';
import { formatCount, formatNumber } from '../../numerics/format.ts';
import { Plot } from '../plots/plot.tsx';

const cellText = (value: number) =>
  Number.isNaN(value)
    ? '–'
    : String(Number.isInteger(value) ? value : Number(value.toPrecision(6))).replaceAll('-', '−');

function Table({ name, rows, columns, shown, used }: TablePreview) {
  const roleOf = (column: number) =>
    column === used?.phase ? 'phase' : column === used?.quadrature ? 'quadrature' : undefined;
  return (
    <section>
      <h3>
        Table
        <span className="help">
          {name}, {formatCount(rows)} × {formatCount(columns)}
        </span>
      </h3>
      <div className="table" role="region" aria-label="The first rows of the table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {shown.map((column, k) => (
                <th key={k} scope="col" className={roleOf(k) && 'used'}>
                  {column.name || `column ${k + 1}`}{' '}
                  {roleOf(k) && roleOf(k) !== column.name && <span className="role">{roleOf(k)}</span>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown[0].cells.map((_, row) => (
              <tr key={row}>
                {shown.map(({ cells }, k) => (
                  <td key={k} className={used && !roleOf(k) ? 'reference' : undefined}>
                    {cellText(cells[row])}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

const ACROSS = {
  degrees: { title: 'Readings against phase', label: 'phase φ (°)' },
  phase: { title: 'Readings against phase', label: 'phase, as in the file' },
  order: { title: 'Readings in order', label: 'number of the reading' },
};

/** A few fixed phases would be hairlines, so the readings of each are spread a little sideways. */
function spreadSideways(x: Float64Array): Float64Array {
  const { size } = new Set(x);
  const [from, to] = spanOf(x);
  const width = size < Math.min(60, x.length / 10) ? (to - from) / Math.max(2.5 * size, 25) : 0;
  return x.map((value, i) => value + width * (((i * Math.SQRT2) % 1) - 0.5));
}

function readingsFigure({ across, x: exact, y }: ReadingsPreview): Figure {
  const x = spreadSideways(exact);
  const [from, to] = spanOf(x);
  const room = 0.03 * (to - from || 1);
  const step = across === 'degrees' && to - from > 90 ? (to - from > 200 ? 90 : 45) : undefined;
  const axis: Axis = { label: ACROSS[across].label, range: [from - room, to + room], step };
  const [least, greatest] = spanOf(y).map((value) => formatNumber(value, 2));
  return {
    x: axis,
    y: { label: 'reading, as in the file', range: rangeAround(y) },
    marks: [{ kind: 'points', x, y, radii: y.map(() => (y.length > 500 ? 0.9 : 2)), ink: 'estimate' }],
    summary: `${ACROSS[across].title}: ${formatCount(y.length)} of them, from ${least} to ${greatest}.`,
  };
}

function modeFigure(mode: Float64Array): Figure {
  const peak = mode.indexOf(spanOf(mode)[1]) + 1;
  return {
    x: { label: 'sample', range: [1, mode.length], integer: true },
    y: { label: 'weight', range: rangeAround([0], mode) },
    marks: [{ kind: 'line', x: mode.map((_, k) => k + 1), y: mode, ink: 'estimate' }],
    summary: `The temporal mode, which peaks at sample ${peak} of ${mode.length}.`,
  };
}

function Plotted({ title, figure }: { title: string; figure: Figure }) {
  return (
    <section className="plotted">
      <h3>{title}</h3>
      <Plot figure={figure} />
    </section>
  );
}

/** The numbers as they stand, the readings as they were understood, and every assumption made on the way. */
export function Previews({ table, readings, mode, summary, accepted }: Inspection & { accepted: boolean }) {
  const scatter = useMemo(() => readings && readingsFigure(readings), [readings]);
  const pulse = useMemo(() => mode && modeFigure(mode), [mode]);
  return (
    <>
      {summary && (
        <ul className="findings">
          {summary.faults
            .toSorted((a, b) => Number(!a.grave) - Number(!b.grave))
            .map(({ text, grave }) => (
              <li key={text} className={grave && !accepted ? 'warning grave' : 'warning'}>
                {grave && <b>{accepted ? 'Accepted. ' : 'Must be mended or accepted. '}</b>}
                {text}
              </li>
            ))}
          <li>{[`${formatCount(summary.count)} readings.`, ...summary.notes].join(' ')}</li>
        </ul>
      )}
      {table && <Table {...table} />}
      {readings && scatter && (
        <div className="plots">
          <Plotted title={ACROSS[readings.across].title} figure={scatter} />
          {pulse && <Plotted title="Temporal mode" figure={pulse} />}
        </div>
      )}
    </>
  );
}
