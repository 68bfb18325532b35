import type { Decision, Order, Ruled } from '../../curation/rulings.js';
import type { Invocation, Outcome } from '../command.js';
import { print, printJson, printWarnings } from '../print.js';

export const RULING_OPTIONS = ['store', 'source', 'reason', 'author', 'json'] as const;

export const ID_HELP = "Our identifier, bare or with its namespace, or the partner's";

type RulingInvocation = Invocation<(typeof RULING_OPTIONS)[number]>;

export const loadRulings = (): Promise<typeof import('../../app/curation/rulings.js')> =>
  import('../../app/curation/rulings.js');

/** Makes or lifts a ruling on the record that the first argument names, and says what came of it. */
export async function changeRulings(
  { args: [identifier = ''], options: { store, source, reason, author, json } }: RulingInvocation,
  act: (location: string, order: Order) => Promise<Ruled>,
): Promise<Outcome> {
  const { describeRuling } = await loadRulings();
  const ruled = await act(store, { identifier, source, reason, author });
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

export async function ruleOnRecord(
  invocation: RulingInvocation,
  decision: Decision,
): Promise<Outcome> {
  const { makeRuling } = await loadRulings();
  return changeRulings(invocation, (store, order) => makeRuling(store, { ...order, ...decision }));
}
