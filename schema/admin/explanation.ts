import { ID, Int, ObjectType, registerEnumType } from 'type-graphql';
import { membersOf } from '../enum-members.js';
import { Access, RightsRule } from '../rights.js';
import { optional, required } from './fields.js';
import { Signature } from './log.js';
import { QuarantineEntry } from './quarantine.js';
import { Ruling } from './ruling.js';
import { Run } from './run.js';

export const RecordState = membersOf([
  'public',
  'quarantined',
  'discarded',
  'takedown',
  'embargo',
  'deleted',
  'draft',
  'skipped',
  'unlisted',
  'internal',
  'undone',
]);
registerEnumType(RecordState, {
  name: 'RecordState',
  description: 'Whether a record is public, or why it is not.',
});

@ObjectType({ description: 'What one source sent of a record.', simpleResolvers: true })
export class Delivery {
  @required(() => String, "The source's name.")
  source!: string;

  @required(() => String, "The partner's identifier.")
  sourceIdentifier!: string;

  @optional(() => Run, 'The run that brought this version.')
  run?: Run;

  @required(() => Boolean, 'It came from a DocStore, with `sheaf copy`.')
  copied!: boolean;

  @required(() => Boolean, 'The partner no longer has it.')
  deleted!: boolean;

  @required(() => Boolean, "The stored text is a curator's correction.")
  corrected!: boolean;

  @optional(() => Signature, 'Who corrected it.')
  correctedBy?: Signature;

  @required(() => Boolean, 'The partner no longer has it, and its deletion waits for a curator.')
  deletionHeld!: boolean;

  @required(() => Int, 'The length of its provenance chain. The shortest wins.')
  hops!: number;

  @required(() => Boolean, 'The public record is made from this one.')
  wins!: boolean;
}

@ObjectType({ description: "One record's whole story.", simpleResolvers: true })
export class Explanation {
  @required(() => [String], 'In plain words. The first sentence is the answer.')
  story!: string[];

  @optional(() => ID, 'Ours, without a namespace. Null until it has one.')
  identifier?: string;

  @optional(() => String, 'The first, also of a record that is not public.')
  title?: string;

  @required(() => RecordState, 'Whether it is public, or why not.')
  state!: string;

  @required(
    () => String,
    'Stands for what the partners have sent. `setRights` takes it as `ifVersion`.',
  )
  version!: string;

  @optional(() => String, 'Null if it has never been public.')
  datestamp?: string;

  @required(() => [Delivery], 'The winner first.')
  deliveries!: Delivery[];

  @required(() => [QuarantineEntry], 'Its versions that the gate refused.')
  quarantine!: QuarantineEntry[];

  @required(() => [Ruling], 'Its own, oldest first, lifted ones too.')
  rulings!: Ruling[];

  @required(() => [Ruling], 'Those in force on the units above a component.')
  inheritedRulings!: Ruling[];

  @optional(() => ID, 'For a component: our identifier of its finding aid.')
  findingAid?: string;

  @optional(() => Access, 'Null unless it is public.')
  access?: string;

  @optional(() => RightsRule, 'What decided its access.')
  rule?: string;

  @optional(() => String, 'The rights statement that decided.')
  statement?: string;

  @required(
    () => Boolean,
    "The operator's policy gives that statement another tier than the built-in one.",
  )
  tierChanged!: boolean;

  @required(() => Int, 'How many media addresses are withheld.')
  withheldMedia!: number;

  @optional(() => String, "The end of the partner's embargo on the media.")
  embargoEnd?: string;

  @required(() => [String], 'The specs of the sets that it is public in.')
  sets!: string[];

  @required(() => [String], 'The prefixes that it is public in.')
  formats!: string[];
}
