import { SheafError } from '../model/errors.js';
import { signedBy, type Signed } from '../model/log.js';
import { suggestion } from '../model/nearest.js';
import type { StoredToken } from '../model/token.js';
import type { Transaction } from '../store/backend.js';
import { addToLog } from './log.js';

export interface TokenOrder extends Signed {
  name: string;
}

/** "Anna" and "anna" would pass for one person in the log. */
const isSameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export async function addToken(tx: Transaction, order: TokenOrder, hash: string): Promise<void> {
  const { name } = order;
  const { tokens = [], ...settings } = await tx.settings();
  const other = tokens.find((each) => isSameName(each.name, name));
  if (other) {
    throw new SheafError(
      'CONFLICT',
      `"${other.name}" has a token already; revoke it first to make a new one`,
    );
  }
  await tx.putSettings({ ...settings, tokens: [...tokens, { name, hash, createdAt: tx.now }] });
  await addToLog(tx, { action: 'token', summary: `Gave "${name}" a token`, ...signedBy(order) });
}

export async function revokeToken(tx: Transaction, order: TokenOrder): Promise<void> {
  const { tokens = [], ...settings } = await tx.settings();
  const token = tokens.find((each) => isSameName(each.name, order.name));
  if (!token) {
    const names = tokens.map(({ name }) => name);
    const hint = suggestion(order.name, names);
    throw new SheafError('NOT_FOUND', `no curator named "${order.name}" has a token.${hint}`);
  }
  await tx.putSettings({ ...settings, tokens: tokens.filter((each) => each !== token) });
  const summary = `Revoked the token of "${token.name}"`;
  await addToLog(tx, { action: 'token', summary, ...signedBy(order) });
}

/** For a copy. A token that the new store was given beforehand stays, unless its name comes too. */
export async function restoreTokens(tx: Transaction, copied: StoredToken[]): Promise<void> {
  const { tokens = [], ...settings } = await tx.settings();
  const own = tokens.filter(({ name }) => !copied.some((each) => isSameName(each.name, name)));
  await tx.putSettings({ ...settings, tokens: [...copied, ...own] });
}
