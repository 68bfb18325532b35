import { Arg, Ctx, Int, Mutation, Resolver } from 'type-graphql';
import { canonicalStatement } from '../../curation/statement.js';
import { QuarantineFilter } from '../../schema/admin/quarantine.js';
import { Review } from '../../schema/admin/run.js';
import { nullable } from '../nullable.js';
import type { AdminContext } from './context.js';
import { withoutNulls } from './without-nulls.js';

/** The text has been decoded already, whatever its declaration still says. */
const bytesOf = (xml: string): Buffer => Buffer.from(xml.replace(/^\s*<\?xml\s[^>]*\?>/, ''));

/** What changes the quarantine. Reprocessing does too, since it checks the entries again. */
@Resolver()
export class QuarantineResolver {
  @Mutation(() => Review, { description: 'Offers entries to the gate again, with what they lack.' })
  resolveQuarantine(
    @Ctx() { curation }: AdminContext,
    @Arg('filter', () => QuarantineFilter) filter: QuarantineFilter,
    @Arg('rights', () => String, nullable('A statement, which becomes a ruling on each record.'))
    rights?: string | null,
    @Arg('xml', () => String, nullable('One corrected record, or several with their identifiers.'))
    xml?: string | null,
    @Arg('reason', () => String, nullable('For the log.')) reason?: string | null,
  ): Promise<Review> {
    const correction = typeof xml === 'string' ? { name: 'xml', chunks: [bytesOf(xml)] } : null;
    const resolution = withoutNulls({ filter: withoutNulls(filter), rights, reason, correction });
    return curation.write('resolve', resolution);
  }

  @Mutation(() => Int, { description: 'Closes entries unpublished, and says how many.' })
  discardQuarantine(
    @Ctx() { curation }: AdminContext,
    @Arg('filter', () => QuarantineFilter) filter: QuarantineFilter,
    @Arg('reason', () => String, nullable('For the log.')) reason?: string | null,
  ): Promise<number> {
    return curation.write('discard', { ...withoutNulls(filter), ...withoutNulls({ reason }) });
  }

  @Mutation(() => Int, {
    description:
      'Opens discarded or corrected entries again, and says how many. A group is of `DISCARDED` ones by default.',
  })
  reopenQuarantine(
    @Ctx() { curation }: AdminContext,
    @Arg('filter', () => QuarantineFilter) filter: QuarantineFilter,
    @Arg('reason', () => String, nullable('For the log.')) reason?: string | null,
  ): Promise<number> {
    return curation.write('reopen', { ...withoutNulls(filter), ...withoutNulls({ reason }) });
  }

  @Mutation(() => Review, {
    description: "Runs stored originals and the quarantine through today's mappings and policy.",
  })
  reprocess(
    @Ctx() { curation }: AdminContext,
    @Arg('dryRun', () => Boolean, { defaultValue: false }) dryRun: boolean,
    @Arg('source', () => String, nullable('Default: every source.')) source?: string | null,
    @Arg('defaultRights', () => String, nullable('The source remembers it.'))
    statement?: string | null,
    @Arg('requireRights', () => Boolean, nullable('The source remembers it.'))
    requireRights?: boolean | null,
  ): Promise<Review> {
    const defaultRights = typeof statement === 'string' ? canonicalStatement(statement) : null;
    const flags = withoutNulls({ defaultRights, requireRights });
    return curation.write('reprocess', withoutNulls({ source, dryRun, flags }));
  }
}
