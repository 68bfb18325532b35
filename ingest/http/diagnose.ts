import { TimeoutError, type PlainResponse } from 'got';
import { messageOf, SheafError } from '../../model/errors.js';
import { PartnerFailure } from './failure.js';

/** OpenSSL's codes for a certificate that does not lead to a trusted authority. */
const UNKNOWN_AUTHORITY =
  /SELF_SIGNED_CERT|UNABLE_TO_GET_ISSUER|UNABLE_TO_VERIFY_LEAF|CERT_UNTRUSTED/;

/** An HTTP date is measured against the partner's own clock. */
function retryAfter({ headers }: PlainResponse): number | undefined {
  const value = headers['retry-after']?.trim() ?? '';
  if (/^\d+(?:\.\d+)?$/.test(value)) return Number(value);
  const wait = Date.parse(value) - (Date.parse(headers.date ?? '') || Date.now());
  return Number.isNaN(wait) ? undefined : Math.max(wait / 1000, 0);
}

/** Undefined where the body may still be an answer: some send protocol errors as 400, 404 or 422. */
export function failureByStatus(
  response: PlainResponse,
  credentialsWithheld: boolean,
): PartnerFailure | undefined {
  const status = response.statusCode;
  const said = `it answered HTTP ${status}`;
  if (status === 407) return proxyRefusal(status);
  if (status === 401 || status === 403) {
    let advice =
      status === 401
        ? "a user and password go in the URL, and a key in the source's headers"
        : 'ask the partner for access';
    if (credentialsWithheld) {
      advice =
        "the source's credentials are not sent to another address. If you trust that one, make it the source's URL";
    }
    return new PartnerFailure('refused', `${said}; ${advice}`, retryAfter(response));
  }
  if (status < 500 && status !== 408 && status !== 429) return undefined;
  const wait = retryAfter(response);
  if (wait !== undefined && (status === 503 || status === 429))
    return new PartnerFailure('busy', said, wait);
  return new PartnerFailure(status === 500 ? 'garbled' : 'away', said, wait);
}

/** For a response that the proxy gave in the partner's place. */
export function proxyRefusal(status: number): PartnerFailure {
  const advice = status === 407 ? "; a user and password go in the proxy's URL" : '';
  const said = `the proxy answered HTTP ${status}${advice}`;
  return new PartnerFailure(status >= 500 ? 'away' : 'blocked', said);
}

function failureByTimeout({ event }: TimeoutError, limits: TimeLimits): PartnerFailure {
  if (event === 'request')
    return new PartnerFailure('rejected', `the response took more than ${limits.whole} s`);
  if (event === 'socket')
    return new PartnerFailure(
      'silent',
      `it was silent for ${limits.silence} s; see --harvest-timeout`,
    );
  return new PartnerFailure('silent', 'the connection timed out');
}

/** In seconds. */
export interface TimeLimits {
  connect: number;
  silence: number;
  whole: number;
}

/** It has no `cause`, because got's errors carry the request's headers, and so the credentials. */
export function failureOf(error: unknown, limits: TimeLimits): PartnerFailure {
  if (error instanceof PartnerFailure) return error;
  if (error instanceof SheafError) return new PartnerFailure('rejected', error.message);
  if (error instanceof TimeoutError) return failureByTimeout(error, limits);
  const { code = '' } = error as NodeJS.ErrnoException;
  const cause = messageOf(error) || code;
  if (code.startsWith('Z_'))
    return new PartnerFailure('garbled', `its compressed body is damaged (${cause})`);
  if (UNKNOWN_AUTHORITY.test(code)) {
    return new PartnerFailure(
      'blocked',
      `its certificate is not from a trusted authority (${cause}). If you trust the issuer, set NODE_EXTRA_CA_CERTS to a PEM file with the issuer's certificate`,
    );
  }
  if (code.includes('CERT'))
    return new PartnerFailure('blocked', `its certificate is not valid (${cause})`);
  return new PartnerFailure(
    code.includes('PROTOCOL') ? 'rejected' : 'away',
    `the request failed (${cause})`,
  );
}
