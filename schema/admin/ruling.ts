import { ArgsType, ID, InputType, Int, ObjectType, registerEnumType } from 'type-graphql';
import { RULING_KINDS, type RulingKind as Kind } from '../../model/ruling.js';
import { membersOf } from '../enum-members.js';
import { optional, required } from './fields.js';

export const RulingKind = membersOf(RULING_KINDS);
registerEnumType(RulingKind, {
  name: 'RulingKind',
  description: 'What a curator can decide about a record.',
});

@ObjectType({
  description: 'The partner has changed what it asserts since we ruled. Our ruling stays.',
  simpleResolvers: true,
})
class RightsConflict {
  @required(() => [String], 'When the ruling was made.')
  partnerSaid!: string[];

  @required(() => [String], 'Now.')
  partnerSays!: string[];
}

@ObjectType({
  description: "A curator's decision. It outlives every harvest, and stays in the log when lifted.",
  simpleResolvers: true,
})
export class Ruling {
  @required(() => Int, 'Its place in the log.')
  id!: number;

  @required(() => ID, 'Our identifier of the record, without a namespace.')
  identifier!: string;

  @optional(() => String, 'Null once the source has been removed.')
  source?: string;

  @optional(() => String, "The partner's identifier.")
  sourceIdentifier?: string;

  @required(() => RulingKind, 'What was decided.')
  kind!: Kind;

  @required(() => String, 'Empty if none was given.')
  reason!: string;

  @optional(() => String, 'Who made it. Null for one from before names were recorded.')
  author?: string;

  @required(() => String, 'In UTC.')
  madeAt!: string;

  @optional(() => String, 'The end of an embargo.')
  until?: string;

  @optional(() => String, 'Our own rights statement.')
  statement?: string;

  @required(() => Boolean, 'Neither lifted nor ended.')
  inForce!: boolean;

  @optional(() => String, 'In UTC.')
  liftedAt?: string;

  @optional(() => String, 'Why it was lifted.')
  liftReason?: string;

  @optional(() => String, 'Who lifted it.')
  liftedBy?: string;

  @optional(() => RightsConflict, 'For a rights ruling in force that the partner contradicts.')
  conflict?: RightsConflict;
}

@ObjectType({ description: 'Rulings, newest first.', simpleResolvers: true })
export class RulingPage {
  @required(() => [Ruling], 'The rulings.')
  nodes!: Ruling[];

  @optional(() => String, 'The `after` of the next page. Null on the last.')
  next?: string;
}

@ObjectType({ description: 'What came of making or lifting a ruling.', simpleResolvers: true })
export class RulingResult {
  @required(() => [Ruling], 'The one that was made, or those that were lifted.')
  rulings!: Ruling[];

  @required(() => Boolean, 'Whether the public sees the record now.')
  public!: boolean;

  @required(() => [String], 'What still needs a curator.')
  warnings!: string[];
}

@InputType({ description: 'Every condition given must hold.' })
export class RulingFilter {
  @optional(() => ID, "One record, by our identifier or the partner's.")
  identifier?: string | null;

  @optional(() => String, "A source's name.")
  source?: string | null;

  @optional(() => Boolean, 'Only those in force, or only the others.')
  inForce?: boolean | null;

  @optional(() => Boolean, 'Only those that the partner contradicts.')
  conflicts?: boolean | null;
}

@ArgsType()
export class RecordReference {
  @required(() => ID, "Ours, bare or with a namespace; the partner's; or a quarantine entry's.")
  identifier!: string;

  @optional(() => String, "A source's name, when several use that identifier.")
  source?: string | null;
}

@ArgsType()
export class RulingOrder extends RecordReference {
  @optional(() => String, 'For the log. The public never sees it.')
  reason?: string | null;
}
