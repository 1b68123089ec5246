import { Icon } from '../icons.tsx';
import { change, useExplorer } from '../state/store.ts';

function begin() {
  change({ view: { view: 'explore' } });
  useExplorer.setState({ sharing: 'mystery' });
}

export function MysteryMaker() {
  const simulated = useExplorer(({ source, view }) => !source && !view.mystery);
  return (
    <section className="card" aria-labelledby="mystery-maker">
      <h2 id="mystery-maker">Set a mystery state</h2>
      <p>
        Choose a state in the explorer, and share a link that hides it. Students measure it, guess, and then
        see the truth and their fidelity.
      </p>
      <div className="tools">
        <button type="button" disabled={!simulated} onClick={begin}>
          <Icon name="link" />
          Hide the present state
        </button>
      </div>
    </section>
  );
}
