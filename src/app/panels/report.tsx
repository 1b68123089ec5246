import { useMemo } from 'react';
import type { Frame } from '../../engine/frame.ts';
import { formatInterval, formatterFor } from '../../figures/format.ts';
import { photonFigure } from '../../figures/photons.ts';
import { zeroMatrix } from '../../numerics/matrix.ts';
import { comparedWith, observables } from '../../quantum/observables.ts';
import { FigurePanel, Placeholder } from '../plots/panel.tsx';
import { Table } from '../table.tsx';
import { typeset } from '../typeset.tsx';
import { NeedsMatrix } from './needs-matrix.tsx';

const described = [...observables, ...comparedWith(zeroMatrix(1))];

/** Many papers write squeezing as negative, so its sign is spelt out. */
const UNITS: Record<string, string | undefined> = { dB: 'dB below vacuum' };

function Quantities({ frame: { observables: values, reference } }: { frame: Frame }) {
  const rows = described.filter(({ name }) => Number.isFinite(values[name]?.value));
  const any = (part: 'interval' | 'systematic' | 'uncorrected') =>
    rows.some(({ name }) => values[name][part] !== undefined);
  const [systematic, uncorrected] = [any('systematic'), any('uncorrected')];
  const headings = [
    'Quantity',
    'Estimate',
    '95% interval',
    ...(systematic ? ['Systematic, from η'] : []),
    ...(uncorrected ? ['Loss not corrected'] : []),
    ...(reference ? [reference.kind === 'truth' ? 'Truth' : 'Target'] : []),
  ];
  return (
    <Table
      label="Reported quantities"
      headings={headings}
      className={systematic ? 'wide systematic' : 'wide'}
    >
      {rows.map(({ name, label, unit, period }) => {
        const measured = values[name];
        const format = formatterFor(measured.interval);
        const number = (value = NaN) => format(value);
        const exact = reference?.observables[name] ?? NaN;
        const turns = period ? period * Math.round((exact - measured.value) / period) : 0;
        return (
          <tr key={name}>
            <th scope="row">{typeset(unit ? `${label} (${UNITS[unit] ?? unit})` : label)}</th>
            <td className="main">{number(measured.value)}</td>
            <td>{measured.interval ? formatInterval(measured.interval) : '–'}</td>
            {systematic && <td>{measured.systematic ? formatInterval(measured.systematic, format) : '–'}</td>}
            {uncorrected && <td>{number(measured.uncorrected)}</td>}
            {reference && <td>{number(exact - turns)}</td>}
          </tr>
        );
      })}
    </Table>
  );
}

export default function Report({ frame }: { frame: Frame }) {
  const { photonNumbers, reference } = frame;
  const figure = useMemo(
    () => (photonNumbers || reference) && photonFigure(photonNumbers, reference),
    [photonNumbers, reference],
  );
  return (
    <div className="panels">
      {figure ? (
        <FigurePanel
          title="Photon numbers"
          tools={!photonNumbers && <p className="help">This method estimates none.</p>}
          figure={figure}
        />
      ) : (
        <Placeholder title="Photon numbers">
          <NeedsMatrix>This method gives no photon numbers.</NeedsMatrix>
        </Placeholder>
      )}
      <Quantities frame={frame} />
    </div>
  );
}
