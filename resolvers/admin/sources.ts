import { Arg, Ctx, FieldResolver, Int, Mutation, Resolver } from 'type-graphql';
import { viewOfRun } from '../../curation/explain/facts.js';
import { countHiddenByRulings, healthOf } from '../../curation/health.js';
import { canBeHarvested } from '../../model/source.js';
import { formatTime, type Seconds } from '../../model/time.js';
import { Admin } from '../../schema/admin/admin.js';
import { SourceStatus } from '../../schema/admin/source-status.js';
import { MAX_PAGE_SIZE } from '../../schema/connection.js';
import { checkRange } from '../range.js';
import type { AdminContext } from './context.js';

/** Health is that of the last import or harvest, which is looked for among this many runs. */
const RUNS_FOR_HEALTH = 20;

const timeOf = (time: Seconds | undefined): string | undefined =>
  time === undefined ? undefined : formatTime(time);

@Resolver(() => Admin)
export class SourceStatusResolver {
  @FieldResolver(() => [SourceStatus], { description: 'Each source, with its latest `runs`.' })
  async sources(
    @Ctx() { curation }: AdminContext,
    @Arg('runs', () => Int, { defaultValue: 10 }) most: number,
  ): Promise<SourceStatus[]> {
    checkRange('runs', most, 1, MAX_PAGE_SIZE);
    const sources = await curation.status(Math.max(most, RUNS_FOR_HEALTH));
    const published = await curation.publicView.store.sourceCounts();
    const hidden = await countHiddenByRulings(await curation.tables());
    return sources.map((source) => {
      return {
        ...source,
        ...healthOf(source),
        publicRecords: published.get(source.name) ?? 0,
        hiddenByRulings: hidden.get(source.name) ?? 0,
        canHarvest: canBeHarvested(source),
        lastSuccessAt: timeOf(source.lastSuccess),
        pausedUntil: timeOf(source.pausedUntil),
        runs: source.runs.slice(0, most).map(viewOfRun),
      };
    });
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: 'The mistake in `sheaf.yaml`, while the last good version is in force instead.',
  })
  configurationError(@Ctx() { curation }: AdminContext): Promise<string | undefined> {
    return curation.configurationError();
  }

  @Mutation(() => Boolean, {
    description:
      'Starts a run and does not wait for it. False if this server has one going already.',
  })
  harvestNow(
    @Ctx() { curation }: AdminContext,
    @Arg('source', () => String) source: string,
    @Arg('full', () => Boolean, { defaultValue: false }) full: boolean,
  ): Promise<boolean> {
    return curation.harvestNow(source, full);
  }
}
