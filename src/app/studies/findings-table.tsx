import type { Findings } from '../../figures/study-findings.ts';
import { typeset } from '../typeset.tsx';

export function FindingsTable({ findings: { columns, rows } }: { findings: Findings }) {
  return (
    <div className="table" role="region" aria-label="Findings" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {typeset(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, ink, cells }) => (
            <tr key={label} className={ink ? undefined : 'reference'}>
              <th scope="row">
                <span className={ink ? `study-key ink-${ink}` : 'study-key dashed'} />
                {typeset(label)}
              </th>
              {cells.map((cell, i) => (
                <td key={i}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
