import { Arg, Args, Ctx, Int, Mutation, Resolver } from 'type-graphql';
import { canonicalStatement } from '../../curation/statement.js';
import type { RulingKind as Kind } from '../../model/ruling.js';
import { QuarantineFilter } from '../../schema/admin/quarantine.js';
import { RulingKind, RulingOrder, RulingResult } from '../../schema/admin/ruling.js';
import { Review } from '../../schema/admin/run.js';
import { present, type AdminContext } from './context.js';

const optional = (description: string): object => ({ nullable: true, description });

/** The text has been decoded already, whatever its declaration still says. */
const bytesOf = (xml: string): Buffer => Buffer.from(xml.replace(/^\s*<\?xml\s[^>]*\?>/, ''));

@Resolver()
export class CurationResolver {
  @Mutation(() => RulingResult, { description: 'Takes down a record and its components.' })
  takedown(
    @Ctx() { curation }: AdminContext,
    @Args(() => RulingOrder) order: RulingOrder,
    @Arg('mediaOnly', () => Boolean, { defaultValue: false }) mediaOnly: boolean,
  ): Promise<RulingResult> {
    const kind = mediaOnly ? 'media-takedown' : 'takedown';
    return curation.write('rule', { ...present(order), kind });
  }

  @Mutation(() => RulingResult, { description: 'Hides a record until a time.' })
  embargo(
    @Ctx() { curation }: AdminContext,
    @Args(() => RulingOrder) order: RulingOrder,
    @Arg('until', () => String, { description: 'A date or a time, in UTC.' }) until: string,
  ): Promise<RulingResult> {
    return curation.write('rule', { ...present(order), kind: 'embargo', until });
  }

  @Mutation(() => RulingResult, { description: "Puts our own statement over the partner's." })
  setRights(
    @Ctx() { curation }: AdminContext,
    @Args(() => RulingOrder) order: RulingOrder,
    @Arg('statement', () => String, { description: 'Its URI.' }) statement: string,
    @Arg(
      'ifVersion',
      () => String,
      optional('Fails with `CONFLICT` unless `explain` still gives this `version`.'),
    )
    ifVersion?: string | null,
  ): Promise<RulingResult> {
    return curation.write('rule', {
      ...present(order),
      ...present({ ifVersion }),
      kind: 'rights',
      statement,
    });
  }

  @Mutation(() => RulingResult, { description: 'Ends a ruling.' })
  lift(
    @Ctx() { curation }: AdminContext,
    @Args(() => RulingOrder) order: RulingOrder,
    @Arg('kind', () => RulingKind, optional('Needed if there are several.')) kind?: Kind | null,
    @Arg('ruling', () => Int, optional('Its `id`. Fails with `CONFLICT` if that ruling has ended.'))
    ruling?: number | null,
  ): Promise<RulingResult> {
    return curation.write('lift', {
      ...present(order),
      ...present({ ruling, kinds: kind ? [kind] : null }),
    });
  }

  @Mutation(() => Review, { description: 'Offers entries to the gate again, with what they lack.' })
  resolveQuarantine(
    @Ctx() { curation }: AdminContext,
    @Arg('filter', () => QuarantineFilter) filter: QuarantineFilter,
    @Arg('rights', () => String, optional('A statement, which becomes a ruling on each record.'))
    rights?: string | null,
    @Arg('xml', () => String, optional('One corrected record, or several with their identifiers.'))
    xml?: string | null,
    @Arg('reason', () => String, optional('For the log.')) reason?: string | null,
  ): Promise<Review> {
    const correction = typeof xml === 'string' ? { name: 'xml', chunks: [bytesOf(xml)] } : null;
    const resolution = present({ filter: present(filter), rights, reason, correction });
    return curation.write('resolve', resolution);
  }

  @Mutation(() => Int, { description: 'Closes entries unpublished, and says how many.' })
  discardQuarantine(
    @Ctx() { curation }: AdminContext,
    @Arg('filter', () => QuarantineFilter) filter: QuarantineFilter,
    @Arg('reason', () => String, optional('For the log.')) reason?: string | null,
  ): Promise<number> {
    return curation.write('discard', { ...present(filter), ...present({ reason }) });
  }

  @Mutation(() => Int, {
    description:
      'Opens discarded or corrected entries again, and says how many. A group is of `DISCARDED` ones by default.',
  })
  reopenQuarantine(
    @Ctx() { curation }: AdminContext,
    @Arg('filter', () => QuarantineFilter) filter: QuarantineFilter,
    @Arg('reason', () => String, optional('For the log.')) reason?: string | null,
  ): Promise<number> {
    return curation.write('reopen', { ...present(filter), ...present({ reason }) });
  }

  @Mutation(() => Review, {
    description: "Runs stored originals and the quarantine through today's mappings and policy.",
  })
  reprocess(
    @Ctx() { curation }: AdminContext,
    @Arg('dryRun', () => Boolean, { defaultValue: false }) dryRun: boolean,
    @Arg('source', () => String, optional('Default: every source.')) source?: string | null,
    @Arg('defaultRights', () => String, optional('The source remembers it.'))
    statement?: string | null,
    @Arg('requireRights', () => Boolean, optional('The source remembers it.'))
    requireRights?: boolean | null,
  ): Promise<Review> {
    const defaultRights = typeof statement === 'string' ? canonicalStatement(statement) : null;
    const flags = present({ defaultRights, requireRights });
    return curation.write('reprocess', present({ source, dryRun, flags }));
  }
}
