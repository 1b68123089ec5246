import { Fold } from './group.tsx';

/** In short, what the tables of docs/choosing-a-method.md show. */
export function MethodAdvice() {
  return (
    <Fold label="Which method?" changed={0}>
      <p className="help">
        <strong>Your own data:</strong> the Fock series. On typical states it has about a fifth of maximum
        likelihood’s infidelity, and on others about as much.
      </p>
      <p className="help">
        <strong>No prior, or to compare with published work:</strong> maximum likelihood.
      </p>
      <p className="help">
        <strong>An instant look, or a very bright state:</strong> the kernel. Pattern functions give unbiased
        matrix elements.
      </p>
      <p className="help">
        <strong>Naulet and Barat’s priors:</strong> the mixture and the Wilson series.
      </p>
    </Fold>
  );
}
