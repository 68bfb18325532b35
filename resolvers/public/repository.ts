import { Ctx, FieldResolver, Query, Resolver } from 'type-graphql';
import type { Context } from '../../loaders/context.js';
import { displayNameOf } from '../../model/repository.js';
import { formatTime } from '../../model/time.js';
import { MetadataFormat, Repository } from '../../schema/repository.js';

@Resolver(() => Repository)
export class RepositoryResolver {
  @Query(() => Repository, { description: 'Who runs this aggregator, and where to harvest it.' })
  repository(@Ctx() { repository }: Context): Repository {
    return repository;
  }

  @Query(() => [MetadataFormat], { description: 'The XML formats that records are served in.' })
  formats(@Ctx() { catalogue }: Context): Promise<MetadataFormat[]> {
    return catalogue.formats();
  }

  @FieldResolver(() => String, {
    description: 'Its name for the heading of a page: `name` if one is set, else "Catalogue".',
  })
  displayName(@Ctx() { repository }: Context): string {
    return displayNameOf(repository);
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: 'No record has an earlier datestamp (UTC). Null while there are no records.',
  })
  async earliestDatestamp(@Ctx() { catalogue }: Context): Promise<string | undefined> {
    const time = await catalogue.earliestDatestamp();
    return time === undefined ? undefined : formatTime(time);
  }
}
