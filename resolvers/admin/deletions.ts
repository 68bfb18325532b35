import { Arg, Ctx, FieldResolver, Int, Mutation, Resolver } from 'type-graphql';
import { listHeldDeletions } from '../../curation/deletions.js';
import { Admin } from '../../schema/admin/admin.js';
import { HeldDeletions } from '../../schema/admin/held-deletions.js';
import { MAX_PAGE_SIZE } from '../../schema/connection.js';
import { checkRange } from '../range.js';
import { numberIn, present, type AdminContext } from './context.js';

const optional = (description: string): object => ({ nullable: true, description });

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
    const skip = numberIn(after) ?? 0;
    const held = await listHeldDeletions(await curation.tables(), source, { skip, most: most + 1 });
    const next = held.records.length > most ? String(skip + most) : undefined;
    return { ...held, records: held.records.slice(0, most), next };
  }

  @Mutation(() => Int, { description: 'Carries out the held deletions, and says how many.' })
  acceptDeletions(
    @Ctx() { curation }: AdminContext,
    @Arg('source', () => String) source: string,
    @Arg('ifVersion', () => String, optional('Fails with `CONFLICT` if others are held by now.'))
    ifVersion?: string | null,
    @Arg('reason', () => String, optional('For the log.')) reason?: string | null,
  ): Promise<number> {
    return curation.write('acceptDeletions', { source, ...present({ ifVersion, reason }) });
  }
}
