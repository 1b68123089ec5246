import { useFree } from '../classroom/embedded.ts';
import { change } from '../state/store.ts';

/** Says what the chosen method lacks, and offers one that has it. */
export function NeedsMatrix({ children }: { children: string }) {
  return (
    <>
      {children}
      {useFree('method') && (
        <button type="button" onClick={() => change({ settings: { method: 'maxlik' } })}>
          Use maximum likelihood
        </button>
      )}
    </>
  );
}
