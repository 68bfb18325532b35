import { hash } from 'node:crypto';
import * as z from 'zod';
import { METADATA_PREFIX, SET_SPEC } from './arguments.js';
import { isTime } from './dates.js';
import { ProtocolError } from './errors.js';

/** Where a list stands. It is all in the token, so tokens never expire and survive restarts. */
export interface ListState {
  verb: string;
  prefix: string;
  set: string | null;
  from: string | null;
  /** Fixed at the first page, so that a list ends however fast records change. */
  until: string;
  /** The first page's. No page answers a later one. */
  responseDate: string;
  /** The store's key of the last item sent. */
  after: string | null;
  /** How many items were sent before. */
  cursor: number;
  /** Counted once, at the first page. */
  total: number;
}

const VERSION = 1;
const CHECK_LENGTH = 8;

const time = z.string().refine(isTime);
const FIELDS = z.tuple([
  z.literal(VERSION),
  z.string(),
  z.string().regex(METADATA_PREFIX),
  z.string().regex(SET_SPEC).nullable(),
  time.nullable(),
  time,
  time,
  z.string().min(1),
  z.int32().positive(),
  z.int32().positive(),
]);

/** Not a secret: it makes a token that was cut or mangled fail, not resume somewhere else. */
function withChecksum(payload: string): string {
  return payload + hash('sha256', payload).slice(0, CHECK_LENGTH);
}

export function writeToken(state: ListState): string {
  const { verb, prefix, set, from, until, responseDate, after, cursor, total } = state;
  const fields = [VERSION, verb, prefix, set, from, until, responseDate, after, cursor, total];
  return withChecksum(Buffer.from(JSON.stringify(fields)).toString('base64url'));
}

export function badToken(): ProtocolError {
  const message = 'This repository did not issue that token for this verb. Start the list again';
  return new ProtocolError('badResumptionToken', message);
}

function fieldsOf(token: string): z.infer<typeof FIELDS> | undefined {
  const payload = token.slice(0, -CHECK_LENGTH);
  if (withChecksum(payload) !== token) return undefined;
  try {
    return FIELDS.parse(JSON.parse(Buffer.from(payload, 'base64url').toString()));
  } catch {
    return undefined;
  }
}

export function readToken(token: string, verb: string): ListState {
  const fields = fieldsOf(token);
  if (fields?.[1] !== verb) throw badToken();
  const [, , prefix, set, from, until, responseDate, after, cursor, total] = fields;
  return { verb, prefix, set, from, until, responseDate, after, cursor, total };
}
