import { stateNamed } from '../engine/reference.ts';
import { gammaOf } from '../estimators/linear/filter.ts';
import type { Method } from '../estimators/registry.ts';
import { isPure } from '../quantum/comparison.ts';
import { VACUUM_BETA } from '../quantum/states/catalogue.ts';
import { entryOf, parseState } from '../quantum/states/spec.ts';
import { logSlope } from './fits.ts';
import type { Plan } from './plan.ts';
import type { Norm } from './tally.ts';

/** A curve from the papers. Its constant is unknown, so only its shape means anything. */
export interface Rate {
  label: string;
  norm: Norm;
  /** The method that it is proved for. A lower bound holds for all, on the worst state as smooth as this one. */
  method?: Method;
  /** One for each of the study's values, NaN where the theorem is silent. */
  shape: number[];
  /** Over the study's n, on logarithmic axes. */
  slope?: number;
}

/** The largest β for which the spectrum of the state's W falls as exp(−βt²). Loss mixes in the vacuum's. */
export function limitingBeta(spec: string): number {
  const { name, values } = parseState(spec);
  return (1 - values.loss) * (entryOf(name).beta?.(values) ?? VACUUM_BETA) + values.loss * VACUUM_BETA;
}

type Law = Omit<Rate, 'shape' | 'slope'> & { at: (n: number, eta: number) => number };

function lawsOf({ settings, methods }: Plan): Law[] {
  const beta = limitingBeta(settings.state);
  // Lounici, Meziani and Peyré's (31) and Theorem 2, which assume η > ½.
  const minimax = (n: number, eta: number) => (eta > 0.5 ? n ** (-beta / (2 * (beta + gammaOf(eta)))) : NaN);
  const laws: Law[] = [
    { label: 'kernel’s rate', norm: 'sup', method: 'kernel', at: minimax },
    {
      label: 'lower bound',
      norm: 'sup',
      at: (n, eta) => (n > 1 ? minimax(n, eta) * Math.log(n) ** -1.5 : NaN),
    },
    { label: 'lower bound', norm: 'l2', at: minimax },
  ];
  // Naulet and Barat's (9), and the exponential factor of their Theorem 2. Their γ is 2π times ours.
  if (settings.against === 'n')
    laws.push({ label: 'parametric rate', norm: 'blurred', at: (n) => n ** -0.5 });
  if (isPure(stateNamed(settings.state, 'state'))) {
    const { shellDecay, shellPower } = settings;
    const at = (n: number, eta: number) =>
      eta < 1
        ? Math.exp((-shellDecay / 2) * (Math.log(n) / (4 * Math.PI * gammaOf(eta))) ** (shellPower / 2))
        : NaN;
    laws.push({ label: 'Wilson prior’s rate', norm: 'l2', method: 'wilson', at });
  }
  return laws.filter(({ method }) => !method || methods.includes(method));
}

/** The papers assume uniform phases and a known efficiency. */
export function ratesOf(plan: Plan): Rate[] {
  const { settings, values } = plan;
  const { against, n, eta, assumedEta, phaseCount } = settings;
  const corrected = assumedEta === 'detector' || (against === 'n' && assumedEta === eta);
  if ((against !== 'n' && against !== 'eta') || phaseCount || !corrected) return [];
  return lawsOf(plan).flatMap(({ at, ...rate }) => {
    const shape = values.map((value) => (against === 'n' ? at(value, eta) : at(n, value)));
    const known = (list: number[]) => list.filter((_, i) => Number.isFinite(shape[i]));
    if (known(shape).length < 2) return [];
    return { ...rate, shape, ...(against === 'n' && { slope: logSlope(known(values), known(shape)) }) };
  });
}
