import { Arg, Ctx, FieldResolver, Int, Resolver } from 'type-graphql';
import { listLog } from '../../curation/log.js';
import { listTokens } from '../../curation/tokens.js';
import { Admin } from '../../schema/admin/admin.js';
import { Curator, LogFilter, LogPage } from '../../schema/admin/log.js';
import type { AdminContext } from './context.js';
import { numericCursor, pageOf } from './paging.js';
import { withoutNulls } from './without-nulls.js';

@Resolver(() => Admin)
export class LogResolver {
  @FieldResolver(() => LogPage, { description: 'Who did what, newest first.' })
  async log(
    @Ctx() { curation }: AdminContext,
    @Arg('first', () => Int, { defaultValue: 50 }) first: number,
    @Arg('after', () => String, { nullable: true }) after?: string | null,
    @Arg('filter', () => LogFilter, { nullable: true }) filter?: LogFilter | null,
  ): Promise<LogPage> {
    return pageOf(
      listLog(await curation.tables(), withoutNulls(filter ?? {}), numericCursor(after)),
      first,
    );
  }

  @FieldResolver(() => [Curator], {
    description: 'Those who have a token. Only the command line adds and revokes one.',
  })
  async curators(@Ctx() { curation }: AdminContext): Promise<Curator[]> {
    return listTokens(await curation.tables());
  }
}
