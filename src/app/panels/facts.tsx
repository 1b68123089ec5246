import { typeset } from '../typeset.tsx';

/** A few named values, a line each. */
export function Facts({ facts }: { facts: Record<string, string> }) {
  return (
    <dl className="facts">
      {Object.entries(facts).map(([label, value]) => (
        <div key={label}>
          <dt>{typeset(label)}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
