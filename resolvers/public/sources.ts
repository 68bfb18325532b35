import { Ctx, FieldResolver, Int, Query, Resolver, Root } from 'type-graphql';
import type { Context } from '../../loaders/context.js';
import type { PublicSource } from '../../model/source.js';
import { Source } from '../../schema/source.js';
import { nullable } from '../nullable.js';

async function factsOf(
  { name }: Source,
  { catalogue }: Context,
): Promise<PublicSource | undefined> {
  return (await catalogue.sources()).find((source) => source.name === name);
}

@Resolver(() => Source)
export class SourceResolver {
  @Query(() => [Source], { description: 'The partners whose records are gathered here.' })
  sources(@Ctx() { catalogue }: Context): Promise<Source[]> {
    return catalogue.sources();
  }

  @FieldResolver(
    () => String,
    nullable("The partner's OAI-PMH endpoint. Null for a source of bare files."),
  )
  async baseUrl(@Root() source: Source, @Ctx() context: Context): Promise<string | undefined> {
    return (await factsOf(source, context))?.baseUrl;
  }

  @FieldResolver(
    () => String,
    nullable("The partner's name for people. Null if it was given none."),
  )
  async label(@Root() source: Source, @Ctx() context: Context): Promise<string | undefined> {
    return (await factsOf(source, context))?.label;
  }

  @FieldResolver(() => String, nullable("The address of the partner's own site."))
  async homepage(@Root() source: Source, @Ctx() context: Context): Promise<string | undefined> {
    return (await factsOf(source, context))?.homepage;
  }

  @FieldResolver(() => Int, { description: 'How many live public records come from it.' })
  async recordCount(@Root() { name }: Source, @Ctx() { catalogue }: Context): Promise<number> {
    return (await catalogue.sourceCounts()).get(name) ?? 0;
  }
}
