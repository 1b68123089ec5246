import { degrees } from '../../numerics/angles.ts';

export const brief = (value: number) => Number(value.toPrecision(2));
export const rounded = (value: number) => Number(value.toPrecision(3));

export const degreesOf = (radians: number) => brief(degrees(radians));
