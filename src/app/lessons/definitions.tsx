import './definitions.css';
import { typeset } from '../typeset.tsx';
import { glossary } from './course/glossary.ts';

export function Definitions({ terms }: { terms: string[] }) {
  return (
    <dl className="definitions">
      {terms.map((term) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{typeset(glossary[term])}</dd>
        </div>
      ))}
    </dl>
  );
}
