import type { Reference } from '../../engine/frame.ts';
import { estimators, type Method } from '../../estimators/registry.ts';
import { formatNumber } from '../../numerics/format.ts';
import type { Run } from '../engine/lane.ts';
import { compareLanes } from '../engine/lanes.ts';
import { Table } from '../table.tsx';
import { Quantity, Unphysical } from './numbers.tsx';
import { Status } from './status.tsx';

const NEGATIVITY = {
  wignerMinimum: 'Minimum of W',
  negativeVolume: 'Negative volume',
  wignerOrigin: 'W(0,0)',
};

export function CompareTable({
  runs,
  reference,
}: {
  runs: (Run & { method: Method })[];
  reference?: Reference;
}) {
  const noun = reference?.kind === 'truth' ? 'error' : 'difference';
  const norms = reference ? (['sup', 'l2'] as const) : [];
  const columns = {
    ...(reference ? { fidelity: 'Fidelity' } : { meanPhotons: 'Mean photons' }),
    ...NEGATIVITY,
  };
  const headings = [
    'Method',
    ...(reference ? [`Sup ${noun}`, `L² ${noun}`] : []),
    ...Object.values(columns),
    'Time',
  ];
  const rows = runs.map(({ method, frame, outdated }) => ({ method, frame: outdated ? undefined : frame }));
  const least = (norm: 'sup' | 'l2') =>
    Math.min(...rows.map(({ frame }) => frame?.error?.[norm] ?? Infinity));

  return (
    <Table label="The methods in numbers" headings={headings} className="roomy">
      {rows.map(({ method, frame }) => (
        <tr key={method}>
          <th scope="row">
            {estimators[method].label} {frame?.physical === false && <Unphysical />}
          </th>
          {norms.map((norm) => (
            <td key={norm} className={frame?.error?.[norm] === least(norm) ? 'best' : undefined}>
              {formatNumber(frame?.error?.[norm] ?? NaN, 2)}
            </td>
          ))}
          {Object.keys(columns).map((name) => (
            <td key={name}>
              <Quantity measured={frame?.observables[name]} />
            </td>
          ))}
          <td className="time">
            <Status lane={compareLanes[method]} />
          </td>
        </tr>
      ))}
      {reference && (
        <tr className="reference">
          <th scope="row">{reference.kind === 'truth' ? 'True state' : 'Target state'}</th>
          <td colSpan={3} />
          {Object.keys(NEGATIVITY).map((name) => (
            <td key={name}>
              <Quantity measured={{ value: reference.observables[name] }} />
            </td>
          ))}
          <td />
        </tr>
      )}
    </Table>
  );
}
