import { Int, ObjectType, registerEnumType } from 'type-graphql';
import { PORTALS } from '../../model/report.js';
import { membersOf } from '../enum-members.js';
import { optional, required } from './fields.js';

export const Portal = membersOf([...PORTALS]);
registerEnumType(Portal, { name: 'Portal', description: 'Where records can be delivered.' });

const EXAMPLES = "The partner's identifiers of the first few.";
const MEND = 'The rule or key that would mend it.';

@ObjectType({ description: 'A value, and the records that have it.', simpleResolvers: true })
export class ReportedValue {
  @required(() => String, 'Cut after 500 characters.')
  value!: string;

  @required(() => Int, 'Records that have it.')
  count!: number;

  @optional(() => Boolean, 'The true count may be higher, as the field has very many values.')
  atLeast?: boolean;

  @required(() => [String], EXAMPLES)
  examples!: string[];
}

@ObjectType({ description: 'Values that Sheaf could not read.', simpleResolvers: true })
class ValuesInDoubt {
  @required(() => Int, 'Records that have one.')
  count!: number;

  @required(() => [ReportedValue], 'The commonest.')
  top!: ReportedValue[];
}

@ObjectType({ description: "One field of a source's records.", simpleResolvers: true })
export class FieldReport {
  @required(() => String, 'Named as on `Record`.')
  name!: string;

  @required(() => Int, 'Records that have it.')
  count!: number;

  @required(() => [ReportedValue], 'The commonest values.')
  top!: ReportedValue[];

  @required(() => ValuesInDoubt, 'Dates, languages, types and rights can be in doubt.')
  inDoubt!: ValuesInDoubt;
}

@ObjectType({ description: 'Something that is worth mending.', simpleResolvers: true })
class ReportSuggestion {
  @required(() => String, 'A sentence.')
  problem!: string;

  @required(() => Int, 'Records that it concerns.')
  count!: number;

  @required(() => String, 'What to do.')
  advice!: string;

  @optional(() => String, "For the source's entry in `sheaf.yaml`. Fill in the words in capitals.")
  yaml?: string;
}

@ObjectType({ description: 'What every report has.' })
abstract class ReportHeading {
  @required(() => String, "The source's name.")
  source!: string;

  @required(() => Boolean, 'The source is not public yet.')
  draft!: boolean;

  @required(() => Int, 'Those that are public, or would be.')
  records!: number;

  @required(() => Int, 'Open quarantine entries. They are not among `records`.')
  quarantined!: number;

  @required(() => String, 'The report as one HTML page, which can be sent to the partner.')
  html!: string;
}

@ObjectType({ description: "How good a source's records are.", simpleResolvers: true })
export class QualityReport extends ReportHeading {
  @required(() => [FieldReport], 'Every field, also those that no record has.')
  fields!: FieldReport[];

  @required(() => [ReportSuggestion], 'What is most worth mending comes first.')
  suggestions!: ReportSuggestion[];
}

@ObjectType({ description: 'Why a portal would refuse records.', simpleResolvers: true })
class PortalReason {
  @required(() => String, 'A short name that never changes.')
  rule!: string;

  @required(() => String, 'What is wrong with such a record.')
  message!: string;

  @required(() => String, MEND)
  mend!: string;

  @required(() => Int, 'Records that it concerns.')
  count!: number;

  @required(() => [String], EXAMPLES)
  examples!: string[];
}

@ObjectType({ description: 'The accepted records in one metadata tier.', simpleResolvers: true })
export class TierCount {
  @required(() => String, '`0`, `A`, `B` or `C`.')
  tier!: string;

  @required(() => Int, 'Records in it.')
  count!: number;
}

@ObjectType({ description: 'One of the measures that decide a tier.', simpleResolvers: true })
class TierMeasure {
  @required(() => String, 'What is measured.')
  measure!: string;

  @required(() => String, MEND)
  mend!: string;

  @required(() => [TierCount], 'By this measure alone.')
  tiers!: TierCount[];
}

@ObjectType({
  description: "What a portal would make of a source's records.",
  simpleResolvers: true,
})
export class PortalReport extends ReportHeading {
  @required(() => String, "The portal's name, for people.")
  portalLabel!: string;

  @required(() => Int, 'Records that meet all its rules.')
  accepted!: number;

  @required(() => [PortalReason], 'The commonest first. A record may be counted under several.')
  reasons!: PortalReason[];

  @optional(() => [TierCount], "Europeana's metadata tiers: the lowest of the measures.")
  tiers?: TierCount[];

  @optional(() => [TierMeasure], "The measures of Europeana's metadata tiers.")
  tierMeasures?: TierMeasure[];
}
