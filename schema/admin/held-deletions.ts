import { ID, Int, ObjectType } from 'type-graphql';
import { optional, required } from './fields.js';

@ObjectType({
  description: 'A record that stays although the partner no longer has it.',
  simpleResolvers: true,
})
class HeldRecord {
  @required(() => ID, 'Ours, without a namespace.')
  identifier!: string;

  @required(() => String, "The partner's.")
  sourceIdentifier!: string;

  @optional(() => String, 'The first.')
  title?: string;
}

@ObjectType({ description: 'Deletions that wait for a curator.', simpleResolvers: true })
export class HeldDeletions {
  @required(() => Int, 'In all. A finding aid that has gone whole counts as one.')
  count!: number;

  @required(() => String, '`acceptDeletions` takes it as `ifVersion`.')
  version!: string;

  @required(() => [HeldRecord], 'One page of them.')
  records!: HeldRecord[];

  @optional(() => String, 'The `after` of the next page. Null on the last.')
  next?: string;
}
