import type { BrokenEvent, Position } from './events.js';

/**
 * Thrown at ill-formed XML or at a limit. The parser is then discarded, and a new one starts at the
 * next record.
 */
export class Damage extends Error {
  constructor(
    message: string,
    readonly kind: BrokenEvent['cause'] = 'ill-formed',
    /** Where it is, if that is not where the parser stands. */
    readonly place?: Position,
  ) {
    super(message);
  }
}
