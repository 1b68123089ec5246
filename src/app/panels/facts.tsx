import { typeset } from '../typeset.tsx';

/** A few named values, a line each. */
export function Facts({ facts }: { facts: Record<string, string | undefined> }) {
  const known = Object.entries(facts).filter(([, value]) => value !== undefined);
  return (
    <dl className="facts">
      {known.map(([label, value]) => (
        <div key={label}>
          <dt>{typeset(label)}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
