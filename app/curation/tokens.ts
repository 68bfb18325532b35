import * as tokens from '../../curation/tokens.js';
import type { TokenOrder } from '../../publishing/tokens.js';
import { withStore } from '../stores.js';

/** It makes the store if there is none, so that curators can be named before the first run. */
export function addToken(location: string, order: TokenOrder): Promise<string> {
  const name = tokens.curatorName(order.name);
  return withStore(location, 'create', (store) => tokens.addToken(store, { ...order, name }));
}

export function revokeToken(location: string, order: TokenOrder): Promise<void> {
  return withStore(location, 'write', (store) => tokens.revokeToken(store, order));
}

export function listTokens(location: string): Promise<tokens.TokenView[]> {
  return withStore(location, 'read', ({ tables }) => tokens.listTokens(tables));
}
