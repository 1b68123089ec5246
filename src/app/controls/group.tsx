import { type ReactNode, useEffect, useRef } from 'react';

export function Group({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }) {
  return (
    <section className="group">
      <header>
        <h2>{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  );
}

interface FoldProps {
  label: string;
  /** How many of the settings inside are not at their defaults. */
  changed: number;
  /** One of them is at fault, so the fold opens. */
  faulty?: boolean;
  children: ReactNode;
}

/** Settings that are rarely used. */
export function Fold({ label, changed, faulty, children }: FoldProps) {
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (faulty) details.current!.open = true;
  }, [faulty]);
  return (
    <details ref={details} className="fold">
      <summary>
        {label}
        {changed > 0 && <span className="changed">{changed} changed</span>}
      </summary>
      {children}
    </details>
  );
}
