import * as deletions from '../../curation/deletions.js';
import { withStore } from '../stores.js';

export function listDeletions(location: string, name: string): Promise<deletions.HeldDeletions> {
  return withStore(location, 'read', ({ tables }) => deletions.listHeldDeletions(tables, name));
}

export function acceptDeletions(location: string, order: deletions.DeletionOrder): Promise<number> {
  return withStore(location, 'write', (store) => deletions.acceptDeletions(store, order));
}
