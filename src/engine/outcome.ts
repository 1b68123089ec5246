import { InputError } from '../parameters/input-error.ts';

/** Errors lose their fields between threads, so a fault in the input travels as a value. */
export interface Refusal {
  problem: { message: string; setting?: string };
}

export type Outcome<Value> = { value: Value } | Refusal;

/** Any other error than a fault in the input is thrown again. */
export function refusalFrom(error: unknown): Refusal {
  if (error instanceof InputError) return { problem: { message: error.message, setting: error.setting } };
  throw error;
}
