import { listRulings, type RulingFilter, type RulingView } from '../../curation/ruling-log.js';
import { lift, rule, type Ruled } from '../../curation/rulings.js';
import { withStore } from '../stores.js';

export { describeRuling } from '../../curation/explain/story.js';

export function makeRuling(location: string, order: Parameters<typeof rule>[1]): Promise<Ruled> {
  return withStore(location, 'write', (store) => rule(store, order));
}

export function liftRuling(location: string, order: Parameters<typeof lift>[1]): Promise<Ruled> {
  return withStore(location, 'write', (store) => lift(store, order));
}

export function findRulings(location: string, filter: RulingFilter): Promise<RulingView[]> {
  return withStore(location, 'read', async ({ tables }) => {
    const found: RulingView[] = [];
    for await (const ruling of listRulings(tables, filter)) found.push(ruling);
    return found;
  });
}
