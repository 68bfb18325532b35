import { SheafError } from '../../model/errors.js';
import { redact } from '../../telemetry/secrets.js';

/**
 * - `refused`: the partner wants no more requests for now.
 * - `blocked`: no request can get through, because of a certificate or a proxy.
 * - `busy`: it asks for the same request a little later, which is flow control.
 * - `rejected`: asking again would give the same.
 * - `garbled`: it answered, but not with a whole response.
 * - `away` and `silent`: no answer of its own came, or none in time.
 */
export type FailureKind =
  'refused' | 'blocked' | 'busy' | 'rejected' | 'garbled' | 'away' | 'silent';

/** A request to a partner did not give what it should. */
export class PartnerFailure extends SheafError {
  constructor(
    readonly kind: FailureKind,
    message: string,
    /** From `Retry-After`, in seconds. */
    readonly retryAfter?: number,
  ) {
    super('BAD_INPUT', redact(message));
  }

  /** No other request to this partner should follow in this run. */
  get endsRun(): boolean {
    return this.kind === 'refused' || this.kind === 'blocked';
  }
}
