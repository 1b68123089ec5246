import { type SettingKey, settingParameters } from '../../engine/settings.ts';
import { formatCount, formatNumber } from '../../numerics/format.ts';
import type { Parameter } from '../../parameters/parameter.ts';
import { shortSpec } from '../../quantum/states/spec.ts';

export const firstAndMore = ([first, ...rest]: string[]) =>
  rest.length > 0 ? `${first} and ${rest.length} more` : first;

export const namesOf = (files: File[]) => firstAndMore(files.map(({ name }) => name));

/** A setting's value in the words of its control. */
export function settingText(key: SettingKey, value: unknown): string {
  if (typeof value === 'number')
    return Number.isInteger(value) ? formatCount(value) : formatNumber(value, 4, { trim: true });
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  const parameter: Parameter = settingParameters[key];
  const labels: Partial<Record<string, string>> | undefined =
    parameter.kind === 'choice' ? parameter.choices : 'words' in parameter ? parameter.words : undefined;
  return labels?.[String(value)] ?? (shortSpec(String(value)) || 'None');
}
