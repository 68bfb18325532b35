import { SheafError } from '../model/errors.js';

/** The argument's value, if it is within its bounds. */
export function checkRange(name: string, value: number, least: number, most: number): number {
  if (value >= least && value <= most) return value;
  throw new SheafError('BAD_INPUT', `\`${name}\` must be from ${least} to ${most}, not ${value}.`);
}
