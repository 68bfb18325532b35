import { Ctx, Query, Resolver } from 'type-graphql';
import type { Context } from '../../loaders/context.js';
import { RecordSet } from '../../schema/set.js';

@Resolver(() => RecordSet)
export class SetResolver {
  @Query(() => [RecordSet], { description: 'Every set, parents included, as in ListSets.' })
  sets(@Ctx() { catalogue }: Context): Promise<RecordSet[]> {
    return catalogue.sets();
  }
}
