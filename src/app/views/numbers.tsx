import { memo } from 'react';
import type { Frame } from '../../engine/frame.ts';
import { formatMeasured } from '../../figures/format.ts';
import { formatNumber } from '../../numerics/format.ts';
import type { Measured } from '../../quantum/observable.ts';
import { typeset } from '../typeset.tsx';

export function Quantity({ measured }: { measured: Measured | undefined }) {
  if (!measured) return '–';
  const { value, spread } = formatMeasured(measured);
  return (
    <>
      {value}
      {spread && <small> {spread}</small>}
    </>
  );
}

const UNPHYSICAL =
  'A linear estimate need not be the Wigner function of any state: it may give negative probabilities.';

export const Unphysical = () => (
  <span className="badge" title={UNPHYSICAL}>
    Not a physical state
  </span>
);

/** The few numbers that stand under the maps. */
export const Numbers = memo(function Numbers({ frame }: { frame: Frame }) {
  const { error, observables, reference, physical } = frame;
  const simulated = reference?.kind === 'truth';
  const quantities = {
    'W(0,0)': observables.wignerOrigin,
    Fidelity: observables.fidelity,
    'Negative volume': observables.negativeVolume,
    'Mean photons': simulated ? undefined : observables.meanPhotons,
    Purity: simulated ? undefined : observables.purity,
  };
  return (
    <>
      <dl>
        {simulated &&
          Object.entries({ 'Sup error': error!.sup, 'L² error': error!.l2 }).map(([label, value]) => (
            <div key={label}>
              <dt>{typeset(label)}</dt>
              <dd>{formatNumber(value, 2)}</dd>
            </div>
          ))}
        {Object.entries(quantities).map(
          ([label, measured]) =>
            measured && (
              <div key={label} className="measured">
                <dt>{typeset(label)}</dt>
                <dd>
                  <Quantity measured={measured} />
                </dd>
              </div>
            ),
        )}
      </dl>
      {!physical && <Unphysical />}
    </>
  );
});
