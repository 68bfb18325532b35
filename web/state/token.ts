import { CONSOLE_PATH } from './address.js';
import { cell } from './cell.js';
import { notice } from './notice.js';

const KEY = `sheaf-token:${CONSOLE_PATH}`;

/** A browser that forbids storage throws at any touch of it. The token then lasts until a reload. */
function inSession<Result>(act: (storage: Storage) => Result): Result | undefined {
  try {
    return act(sessionStorage);
  } catch {
    return undefined;
  }
}

/** A curator's token, or the admin token. It ends with the tab. */
export const token = cell(inSession((storage) => storage.getItem(KEY)) ?? undefined);

/** The server has turned away the token that the curator had signed in with. */
export const wasRefused = cell(false);

export function setToken(value: string | undefined): void {
  wasRefused.set(false);
  inSession((storage) => (value ? storage.setItem(KEY, value) : storage.removeItem(KEY)));
  notice.set(undefined);
  token.set(value);
}

export function refuseToken(): void {
  if (token.get() === undefined) return;
  setToken(undefined);
  wasRefused.set(true);
}
