import type { Mark } from '../../figures/figure.ts';
import type { Layout } from '../../figures/layout.ts';
import { pathOf } from '../../figures/paths.ts';

export const classOf = (mark: Mark) =>
  [
    'mark',
    mark.kind,
    `ink-${mark.ink}`,
    'dashed' in mark && mark.dashed && 'dashed',
    'thin' in mark && mark.thin && 'thin',
  ]
    .filter(Boolean)
    .join(' ');

export function Marks({ marks, layout }: { marks: Mark[]; layout: Layout }) {
  return (
    <svg className="marks" width={layout.width} height={layout.height} aria-hidden="true">
      {marks.map((mark, i) => (
        <path key={i} className={classOf(mark)} d={pathOf(mark, layout)} />
      ))}
    </svg>
  );
}
