import { change } from '../state/store.ts';

/** Stands in for a view that needs a known state, while files are open. */
export function NeedsSimulation({ children }: { children: string }) {
  return (
    <div className="card placeholder" aria-busy={false}>
      <p>{children} Back returns to your files.</p>
      <button type="button" className="primary" onClick={() => change({ source: undefined })}>
        Switch to simulated readings
      </button>
    </div>
  );
}
