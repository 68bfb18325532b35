import { SheafError } from '../../model/errors.js';

/** The source's selectors can work on none of its records, so the source must not remember them. */
export class SelectorMistake extends SheafError {
  constructor(message: string) {
    super('BAD_INPUT', message);
  }
}
