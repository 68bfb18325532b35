import { Ctx, FieldResolver, Int, Query, Resolver, Root } from 'type-graphql';
import type { Context } from '../../loaders/context.js';
import { Source } from '../../schema/source.js';

@Resolver(() => Source)
export class SourceResolver {
  @Query(() => [Source], { description: 'The partners whose records are gathered here.' })
  sources(@Ctx() { catalogue }: Context): Promise<Source[]> {
    return catalogue.sources();
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: "The partner's OAI-PMH endpoint. Null for a source of bare files.",
  })
  async baseUrl(
    @Root() { name }: Source,
    @Ctx() { catalogue }: Context,
  ): Promise<string | undefined> {
    return (await catalogue.sources()).find((source) => source.name === name)?.baseUrl;
  }

  @FieldResolver(() => Int, { description: 'How many live public records come from it.' })
  async recordCount(@Root() { name }: Source, @Ctx() { catalogue }: Context): Promise<number> {
    return (await catalogue.sourceCounts()).get(name) ?? 0;
  }
}
