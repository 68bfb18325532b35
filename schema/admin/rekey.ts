import { ArgsType, Field, Int, ObjectType } from 'type-graphql';
import { optional, required } from './fields.js';
import { Ruling } from './ruling.js';

@ArgsType()
export class RekeyOrder {
  @required(() => String, "The source's name.")
  source!: string;

  @optional(() => String, 'A field that old and new records share, such as `identifiers`.')
  by?: string | null;

  @optional(() => String, 'In place of `by`: CSV with the old identifier and the new on each line.')
  map?: string | null;

  @Field(() => Boolean, { defaultValue: false, description: 'Only find the pairs.' })
  dryRun!: boolean;

  @optional(
    () => String,
    "Fails with `CONFLICT` unless the pairs are still those of a dry run's `version`.",
  )
  ifVersion?: string | null;

  @optional(() => String, 'For the log.')
  reason?: string | null;
}

@ObjectType({
  description: "A record's old and new identifier at the partner.",
  simpleResolvers: true,
})
class RekeyPair {
  @required(() => String, 'The old.')
  from!: string;

  @required(() => String, 'The new.')
  to!: string;

  @required(() => String, 'Ours, which it keeps.')
  identifier!: string;
}

@ObjectType({ description: 'An old identifier that is not followed.', simpleResolvers: true })
class RekeyDoubt {
  @required(() => String, "The partner's.")
  from!: string;

  @required(() => [String], 'The first few new identifiers that it might have.')
  candidates!: string[];

  @required(() => String, 'Why it is in doubt.')
  reason!: string;
}

@ObjectType({ description: 'The pairs of a rekey.', simpleResolvers: true })
export class Rekeying {
  @required(() => Boolean, 'Nothing was changed.')
  dryRun!: boolean;

  @required(() => String, 'Stands for the pairs.')
  version!: string;

  @required(() => Int, 'All the pairs.')
  pairCount!: number;

  @required(() => [RekeyPair], 'The first thousand.')
  pairs!: RekeyPair[];

  @required(() => Int, 'All that are in doubt.')
  refusedCount!: number;

  @required(() => [RekeyDoubt], 'The first thousand.')
  refused!: RekeyDoubt[];

  @required(() => [Ruling], 'All that are in force on old records with no successor.')
  rulingsLeft!: Ruling[];
}
