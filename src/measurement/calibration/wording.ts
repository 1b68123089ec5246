import { degrees } from '../../numerics/angles.ts';
import { formatNumber } from '../../numerics/format.ts';

export const brief = (value: number) => formatNumber(value, 2, { trim: true });
export const rounded = (value: number) => formatNumber(value, 3, { trim: true });

/** For a value that may be copied into a setting. */
export const typeable = (value: number) => Number(value.toPrecision(3));

export const degreesOf = (radians: number) => brief(degrees(radians));
