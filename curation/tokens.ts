import { SheafError } from '../model/errors.js';
import { compareText } from '../model/lists.js';
import { ADMIN_TOKEN, COMMAND_LINE } from '../model/log.js';
import { formatTime } from '../model/time.js';
import { hashOfToken, newToken } from '../model/token.js';
import type { TokenOrder } from '../publishing/tokens.js';
import type { WriteStore } from '../publishing/write-store.js';
import type { Tables } from '../store/backend.js';

// Curators' own bearer tokens.

export interface TokenView {
  name: string;
  createdAt: string;
}

const LONGEST_NAME = 100;

const tidied = (name: string): string => name.normalize().trim();

/** The name as it is stored. Throws for one that could mislead a reader of the log. */
export function curatorName(given: string): string {
  const name = tidied(given);
  if (name === '' || name.length > LONGEST_NAME || /[\p{Cc}\p{Bidi_Control}]/u.test(name)) {
    throw new SheafError(
      'USAGE',
      `a curator's name is one line of 1 to ${LONGEST_NAME} characters`,
    );
  }
  if ([ADMIN_TOKEN, COMMAND_LINE].includes(name.toLowerCase())) {
    throw new SheafError('USAGE', `the log has another use for "${name}": choose another name`);
  }
  return name;
}

/** Gives the new token. Only its hash is stored, so it can never be shown again. */
export async function addToken(store: WriteStore, order: TokenOrder): Promise<string> {
  const token = newToken();
  await store.addToken({ ...order, name: curatorName(order.name) }, hashOfToken(token));
  return token;
}

export function revokeToken(store: WriteStore, order: TokenOrder): Promise<void> {
  return store.revokeToken({ ...order, name: tidied(order.name) });
}

/** By name. */
export async function listTokens(tables: Tables): Promise<TokenView[]> {
  const { tokens = [] } = await tables.settings();
  return tokens
    .map(({ name, createdAt }) => ({ name, createdAt: formatTime(createdAt) }))
    .sort((a, b) => compareText(a.name, b.name));
}
