import { Arg, Ctx, Mutation, Resolver } from 'type-graphql';
import { PublishedSource } from '../../schema/admin/published-source.js';
import { nullable } from '../nullable.js';
import type { AdminContext } from './context.js';
import { withoutNulls } from './without-nulls.js';

@Resolver()
export class DraftResolver {
  @Mutation(() => PublishedSource, {
    description:
      'Makes a draft public, with datestamps of this moment. It cannot become a draft again.',
  })
  publishSource(
    @Ctx() { curation }: AdminContext,
    @Arg('source', () => String) source: string,
    @Arg('reason', () => String, nullable('For the log.'))
    reason?: string | null,
  ): Promise<PublishedSource> {
    return curation.write('publish', { source, ...withoutNulls({ reason }) });
  }
}
