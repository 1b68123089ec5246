/** Messages name settings as the command line does. This says which of the dialog's controls each one is. */
import { settingParameters } from '../../engine/settings.ts';

const CONTROLS = {
  scan: 'Phases from',
  'phase-averaged': 'Phases from',
  layout: 'The table is',
  'vacuum-from': 'Vacuum recording',
  'mode-from': 'Temporal mode',
  'accept-faults': settingParameters.acceptFaults.label,
  'skip-bad-rows': settingParameters.skipBadRows.label,
};

export function whereToSet(message: string): string | undefined {
  const advice = /\bset .*/i.exec(message)?.[0].split(/[\s,.;]+/) ?? [];
  const named = Object.entries(CONTROLS).filter(([name]) => advice.includes(name));
  const labels = [...new Set(named.map(([, label]) => `“${label}”`))];
  return labels.length ? `Here, use ${labels.join(' or ')}.` : undefined;
}
