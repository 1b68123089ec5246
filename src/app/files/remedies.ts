/** Messages name settings as the command line does. This says which of the dialog's controls each one is. */
import { settingParameters } from '../../engine/settings.ts';

const CONTROLS = {
  scan: 'Phases from',
  'phase-averaged': 'Phases from',
  layout: 'The table is',
  'vacuum-from': 'Vacuum recording',
  'mode-from': 'Temporal mode',
};

const SWITCHES = {
  'accept-faults': settingParameters.acceptFaults.label,
  'skip-bad-rows': settingParameters.skipBadRows.label,
};

/** A switch is named by its label. The others are choices within a control, which is named after the advice. */
export function inDialogWords(message: string): string {
  const reworded = Object.entries(SWITCHES).reduce(
    (text, [name, label]) =>
      text.replace(`set ${name}`, `turn on “${label}”`).replace(`Set ${name}`, `Turn on “${label}”`),
    message,
  );
  const advice = /\bset .*/i.exec(reworded)?.[0].split(/[\s,.;]+/) ?? [];
  const named = Object.entries({ ...CONTROLS, ...SWITCHES }).filter(([name]) => advice.includes(name));
  const labels = [...new Set(named.map(([, label]) => `“${label}”`))];
  return labels.length ? `${reworded} Here, use ${labels.join(' or ')}.` : reworded;
}
