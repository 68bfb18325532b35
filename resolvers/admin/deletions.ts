import { Arg, Ctx, FieldResolver, Int, Mutation, Resolver } from 'type-graphql';
import { listHeldDeletions } from '../../curation/deletions.js';
import { Admin } from '../../schema/admin/admin.js';
import { HeldDeletions } from '../../schema/admin/held-deletions.js';
import { MAX_PAGE_SIZE } from '../../schema/connection.js';
import { nullable } from '../nullable.js';
import { checkRange } from '../range.js';
import type { AdminContext } from './context.js';
import { numericCursor } from './paging.js';
import { withoutNulls } from './without-nulls.js';

@Resolver(() => Admin)
export class DeletionsResolver {
  @FieldResolver(() => HeldDeletions, { description: "What a source's runs have held." })
  async heldDeletions(
    @Ctx() { curation }: AdminContext,
    @Arg('source', () => String) source: string,
    @Arg('first', () => Int, { defaultValue: 50 }) most: number,
    @Arg('after', () => String, { nullable: true }) after?: string | null,
  ): Promise<HeldDeletions> {
    checkRange('first', most, 1, MAX_PAGE_SIZE);
    const skip = numericCursor(after) ?? 0;
    const held = await listHeldDeletions(await curation.tables(), source, { skip, most: most + 1 });
    const next = held.records.length > most ? String(skip + most) : undefined;
    return { ...held, records: held.records.slice(0, most), next };
  }

  @Mutation(() => Int, { description: 'Carries out the held deletions, and says how many.' })
  acceptDeletions(
    @Ctx() { curation }: AdminContext,
    @Arg('source', () => String) source: string,
    @Arg('ifVersion', () => String, nullable('Fails with `CONFLICT` if others are held by now.'))
    ifVersion?: string | null,
    @Arg('reason', () => String, nullable('For the log.')) reason?: string | null,
  ): Promise<number> {
    return curation.write('acceptDeletions', { source, ...withoutNulls({ ifVersion, reason }) });
  }
}
