import { Arg, Args, Ctx, FieldResolver, ID, Int, Query, Resolver, Root } from 'type-graphql';
import { explain } from '../../curation/explain/explain.js';
import {
  currentRevision,
  listEntries,
  listGroups,
  showEntry,
} from '../../curation/quarantine/entries.js';
import { listRulings } from '../../curation/ruling-log.js';
import { currentStatements } from '../../model/rights/statements.js';
import { Admin } from '../../schema/admin/admin.js';
import { Explanation } from '../../schema/admin/explanation.js';
import {
  QuarantineEntry,
  QuarantineFilter,
  QuarantineGroup,
  QuarantinePage,
} from '../../schema/admin/quarantine.js';
import { RecordReference, RulingFilter, RulingPage } from '../../schema/admin/ruling.js';
import { RightsStatement } from '../../schema/rights.js';
import type { AdminContext } from './context.js';
import { numericCursor, pageOf } from './paging.js';
import { withoutNulls } from './without-nulls.js';

const NULLABLE = { nullable: true };
const PAGE = { defaultValue: 50 };

interface AdminRoot extends Admin {
  revision?: Promise<number>;
}

/** Read once, before the lists of the same query, so that it never covers an entry that they lack. */
const revisionFor = (root: AdminRoot, { curation }: AdminContext): Promise<number> =>
  (root.revision ??= curation.tables().then(currentRevision));

@Resolver(() => Admin)
export class AdminResolver {
  @Query(() => Admin, { description: 'Needs a token, as every mutation does.' })
  admin(@Ctx() { curation, author }: AdminContext): Admin {
    return { canCurate: curation.publicView.store.kind !== 'docstore', curator: author };
  }

  @FieldResolver(() => Int, {
    description:
      'Ask for it with a list of entries, and give it as `revision` to act on that list and no more.',
  })
  quarantineRevision(@Root() root: AdminRoot, @Ctx() context: AdminContext): Promise<number> {
    return revisionFor(root, context);
  }

  @FieldResolver(() => [QuarantineGroup], {
    description: 'By source and cause, the largest first.',
  })
  async quarantineGroups(
    @Root() root: AdminRoot,
    @Ctx() context: AdminContext,
    @Arg('filter', () => QuarantineFilter, NULLABLE) filter?: QuarantineFilter | null,
  ): Promise<QuarantineGroup[]> {
    await revisionFor(root, context);
    return listGroups(await context.curation.tables(), withoutNulls(filter ?? {}));
  }

  @FieldResolver(() => QuarantinePage, { description: 'The entries themselves.' })
  async quarantine(
    @Root() root: AdminRoot,
    @Ctx() context: AdminContext,
    @Arg('first', () => Int, PAGE) first: number,
    @Arg('after', () => String, NULLABLE) after?: string | null,
    @Arg('filter', () => QuarantineFilter, NULLABLE) filter?: QuarantineFilter | null,
  ): Promise<QuarantinePage> {
    await revisionFor(root, context);
    const tables = await context.curation.tables();
    return pageOf(listEntries(tables, withoutNulls(filter ?? {}), after ?? undefined), first);
  }

  @FieldResolver(() => QuarantineEntry, { description: 'One entry, whatever its status.' })
  async quarantineEntry(
    @Ctx() { curation }: AdminContext,
    @Arg('id', () => ID) id: string,
  ): Promise<QuarantineEntry> {
    return showEntry(await curation.tables(), id);
  }

  @FieldResolver(() => Explanation, {
    description:
      'Also takes an identifier in the record, such as a DOI. Fails with `NOT_FOUND`, or with `CONFLICT` when several records have it.',
  })
  async explain(
    @Ctx() { curation }: AdminContext,
    @Args(() => RecordReference) reference: RecordReference,
  ): Promise<Explanation> {
    return explain(await curation.tables(), curation.publicView, withoutNulls(reference));
  }

  @FieldResolver(() => [RightsStatement], {
    description: 'Statements to choose from, by name. Older licences are recognised too.',
  })
  rightsStatements(): RightsStatement[] {
    return currentStatements();
  }

  @FieldResolver(() => RulingPage, { description: 'The log of rulings.' })
  async rulings(
    @Ctx() { curation }: AdminContext,
    @Arg('first', () => Int, PAGE) first: number,
    @Arg('after', () => String, NULLABLE) after?: string | null,
    @Arg('filter', () => RulingFilter, NULLABLE) filter?: RulingFilter | null,
  ): Promise<RulingPage> {
    const before = numericCursor(after);
    return pageOf(listRulings(await curation.tables(), withoutNulls(filter ?? {}), before), first);
  }
}
