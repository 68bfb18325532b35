import type { Options } from '../../config/options.js';
import type { Decision, Order, Ruled } from '../../curation/rulings.js';
import type { WriteStore } from '../../publishing/write-store.js';
import type { Outcome } from '../command.js';
import { print, printJson, printWarnings } from '../print.js';
import { withStore } from './store.js';

export const RULING_OPTIONS = ['store', 'source', 'reason', 'json'] as const;

export const ID_HELP = "Our identifier, bare or with its namespace, or the partner's";

interface Invocation {
  args: string[];
  options: Pick<Options, (typeof RULING_OPTIONS)[number]>;
}

/** Makes or lifts a ruling on the record that the first argument names, and says what came of it. */
export async function carryOut(
  { args: [identifier = ''], options: { store, source, reason, json } }: Invocation,
  act: (store: WriteStore, order: Order) => Promise<Ruled>,
): Promise<Outcome> {
  const { describeRuling } = await import('../../curation/story.js');
  const ruled = await withStore(store, 'write', (opened) =>
    act(opened, { identifier, source, reason }),
  );
  if (json) printJson(ruled);
  else {
    printWarnings(ruled.warnings);
    const record = `The record ${ruled.rulings[0]?.identifier ?? ''}`;
    print([
      ...ruled.rulings.map(describeRuling),
      `${record} is ${ruled.public ? '' : 'not '}public.`,
    ]);
  }
  return 'complete';
}

export async function decide(invocation: Invocation, decision: Decision): Promise<Outcome> {
  const { rule } = await import('../../curation/rulings.js');
  return carryOut(invocation, (store, order) => rule(store, { ...order, ...decision }));
}
