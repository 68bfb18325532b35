import { Args, Ctx, Mutation, Resolver } from 'type-graphql';
import { Rekeying, RekeyOrder } from '../../schema/admin/rekey.js';
import type { AdminContext } from './context.js';
import { withoutNulls } from './without-nulls.js';

const MOST_SHOWN = 1000;

@Resolver()
export class RekeyResolver {
  @Mutation(() => Rekeying, {
    description:
      'Follows a partner whose identifiers have changed. Records keep ours, and their rulings.',
  })
  async rekeySource(
    @Ctx() { curation }: AdminContext,
    @Args(() => RekeyOrder) order: RekeyOrder,
  ): Promise<Rekeying> {
    const { map: text, ...rest } = withoutNulls(order);
    const map = text === undefined ? undefined : { name: 'the table', text };
    const { pairs, refused, ...result } = await curation.write('rekey', { ...rest, map });
    return {
      ...result,
      pairCount: pairs.length,
      pairs: pairs.slice(0, MOST_SHOWN),
      refusedCount: refused.length,
      refused: refused.slice(0, MOST_SHOWN),
    };
  }
}
