import type { Findings } from '../../figures/study-findings.ts';
import { Table } from '../table.tsx';
import { typeset } from '../typeset.tsx';

export function FindingsTable({ findings: { columns, rows } }: { findings: Findings }) {
  return (
    <Table label="Findings" headings={columns}>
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
    </Table>
  );
}
