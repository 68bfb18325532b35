import { Arg, Args, Ctx, Query, Resolver } from 'type-graphql';
import type { Context } from '../../loaders/context.js';
import { currentTime, formatTime, parseTime } from '../../model/time.js';
import {
  HarvestClock,
  HarvestItem,
  HarvestPage,
  HarvestPageArguments,
} from '../../schema/oai-pmh.js';
import { MetadataFormat } from '../../schema/repository.js';

const IDENTIFIER = { description: 'An identifier, exactly as OAI-PMH serves it.' };

@Resolver()
export class HarvestResolver {
  @Query(() => HarvestClock, { description: 'Ask it before the query that it dates.' })
  async harvestClock(@Ctx() { harvest }: Context): Promise<HarvestClock> {
    const responseDate = await harvest.responseDate();
    const now = Math.max(responseDate, currentTime());
    return { responseDate: formatTime(responseDate), now: formatTime(now) };
  }

  @Query(() => HarvestPage, {
    nullable: true,
    description: 'A page of ListRecords or ListIdentifiers. Null when there is no such format.',
  })
  harvestPage(
    @Args(() => HarvestPageArguments) query: HarvestPageArguments,
    @Ctx() { harvest }: Context,
  ): Promise<HarvestPage | undefined> {
    return harvest.page({
      prefix: query.prefix,
      set: query.set ?? undefined,
      from: query.from ? parseTime(query.from) : undefined,
      until: parseTime(query.until),
      after: query.after ?? undefined,
      limit: query.limit,
      renderings: query.renderings,
    });
  }

  @Query(() => HarvestItem, {
    nullable: true,
    description: 'One record. Null when it does not exist, or not in this format.',
  })
  harvestItem(
    @Arg('identifier', () => String, IDENTIFIER) identifier: string,
    @Arg('prefix', () => String, { description: 'The metadata prefix.' }) prefix: string,
    @Ctx() { harvest }: Context,
  ): Promise<HarvestItem | undefined> {
    return harvest.item(identifier, prefix);
  }

  @Query(() => [MetadataFormat], {
    nullable: true,
    description: 'The formats that one record is offered in. Null when it does not exist.',
  })
  harvestFormats(
    @Arg('identifier', () => String, IDENTIFIER) identifier: string,
    @Ctx() { harvest }: Context,
  ): Promise<MetadataFormat[] | undefined> {
    return harvest.formatsOf(identifier);
  }
}
