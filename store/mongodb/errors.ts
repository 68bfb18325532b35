import {
  MongoError,
  MongoNetworkError,
  MongoServerError,
  MongoServerSelectionError,
} from 'mongodb';
import { SheafError } from '../../model/errors.js';

/** The server's error codes that we act on. */
export const CODE = {
  unauthorized: 13,
  authenticationFailed: 18,
  indexNotFound: 27,
  timeLimit: 50,
  queryPlanKilled: 175,
  snapshotTooOld: 239,
  snapshotUnavailable: 246,
  tookTooLong: 290,
  tooLargeForCache: 388,
  interrupted: 11601,
} as const;

/** A member is shutting down, or is no longer the primary. */
const CHANGE_OF_PRIMARY = [91, 189, 10107, 11600, 11602, 13435, 13436];

export const MAKE_A_REPLICA_SET =
  'is not a replica set, and Sheaf needs its transactions. One member is enough: start mongod with "--replSet rs0", then run "rs.initiate()" once in mongosh';

export const TOOK_TOO_LONG =
  'ended a change that took too long; raise its "transactionLifetimeLimitSeconds"';

export const NO_MAJORITY =
  'cannot get its writes to a majority of its members; look for a secondary that is down or far behind';

export function hasCode(error: unknown, ...codes: number[]): boolean {
  return error instanceof MongoServerError && codes.includes(Number(error.code));
}

export function hasLabel(error: unknown, label: string): boolean {
  return error instanceof MongoError && error.hasErrorLabel(label);
}

/** The driver passes Node's own error on when a socket breaks while a write is waiting. */
function isBrokenSocket(error: unknown): error is Error {
  return (
    error instanceof Error && 'syscall' in error && /^(read|write)$/.test(String(error.syscall))
  );
}

/** The same request may well succeed in a moment. */
export function isTransient(error: unknown): boolean {
  return (
    error instanceof MongoNetworkError ||
    isBrokenSocket(error) ||
    hasLabel(error, 'TransientTransactionError') ||
    hasCode(error, CODE.interrupted, CODE.snapshotUnavailable, ...CHANGE_OF_PRIMARY)
  );
}

function meaningOf(error: MongoError): string {
  if (error instanceof MongoServerSelectionError) {
    // The driver drops a server that is not in the set that the URL names.
    const types = [...(error.reason?.servers.values() ?? [])].map(({ type }) => type);
    if (types.length === 0) return `has another replica set's name, or ${MAKE_A_REPLICA_SET}`;
    if (types.every((type) => type === 'RSGhost')) return MAKE_A_REPLICA_SET;
    return `cannot be reached, or has no primary: ${error.message}`;
  }
  if (hasCode(error, CODE.authenticationFailed)) {
    return 'refused the user name or the password. If the user is in another database, name it with "?authSource="';
  }
  if (hasCode(error, CODE.unauthorized)) {
    return 'needs a user with the role "readWrite" on its database';
  }
  if (hasCode(error, CODE.tookTooLong)) return TOOK_TOO_LONG;
  if (hasCode(error, CODE.tooLargeForCache)) {
    return 'has too small a cache for this change; raise its "wiredTigerCacheSizeGB"';
  }
  return `failed: ${error.message}`;
}

export function unavailable(name: string, meaning: string, cause?: unknown): SheafError {
  return new SheafError('STORE_UNAVAILABLE', `the store ${name} ${meaning}`, { cause });
}

/** Turns what the driver throws into a message. Our own faults pass unchanged. */
export function explain(error: unknown, name: string): unknown {
  if (isBrokenSocket(error)) return unavailable(name, `failed: ${error.message}`, error);
  return error instanceof MongoError ? unavailable(name, meaningOf(error), error) : error;
}
