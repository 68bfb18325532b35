import { ID, InputType, Int, ObjectType, registerEnumType } from 'type-graphql';
import {
  CAUSES,
  STATUSES,
  type Cause,
  type QuarantineStatus as Status,
} from '../../model/quarantine.js';
import { membersOf } from '../enum-members.js';
import { optional, required } from './fields.js';
import { Signature } from './log.js';

export const QuarantineCause = membersOf(CAUSES);
registerEnumType(QuarantineCause, {
  name: 'QuarantineCause',
  description: 'Why the gate refused a record.',
});

export const QuarantineStatus = membersOf(STATUSES);
registerEnumType(QuarantineStatus, {
  name: 'QuarantineStatus',
  description: 'A closed entry stays, so that the same bytes do not open it again.',
});

@ObjectType({ description: 'One thing that is wrong with a record.', simpleResolvers: true })
class QuarantineFault {
  @required(() => QuarantineCause, 'Its kind.')
  cause!: Cause;

  @required(() => String, "In plain words. It may quote the partner's text.")
  message!: string;

  @optional(() => Int, 'Within `raw`, from 1. Null when the fault is an absence.')
  line?: number;

  @optional(() => Int, 'Within that line, from 1.')
  column?: number;
}

@ObjectType({
  description: 'A record that the gate refused. It is one entry, however often it comes.',
  simpleResolvers: true,
})
export class QuarantineEntry {
  @required(() => ID, "The entry's own.")
  id!: string;

  @required(() => String, "The source's name.")
  source!: string;

  @optional(() => String, "The partner's, if it could be read.")
  identifier?: string;

  @optional(() => String, 'Null if it has none, or cannot be read.')
  title?: string;

  @required(() => QuarantineStatus, 'Whether it waits for a curator.')
  status!: Status;

  @required(() => Int, "The quarantine's revision when its text, faults or status last changed.")
  revision!: number;

  @required(() => QuarantineCause, 'That of the first fault.')
  cause!: Cause;

  @required(() => [QuarantineFault], 'At least one.')
  faults!: QuarantineFault[];

  @required(() => String, 'The file and line, or the request, that it came from.')
  place!: string;

  @optional(() => Int, 'The run that last brought it.')
  runId?: number;

  @required(() => String, 'In UTC.')
  firstSeenAt!: string;

  @required(() => String, 'In UTC.')
  lastSeenAt!: string;

  @optional(() => Signature, 'Who discarded or corrected it.')
  closedBy?: Signature;

  @required(() => String, 'The record as it came. Show it only as text.')
  raw!: string;

  @required(() => Boolean, '`raw` is only the start of something too large to keep.')
  rawIsCut!: boolean;
}

@ObjectType({ description: 'The entries of one source with one cause.', simpleResolvers: true })
export class QuarantineGroup {
  @required(() => String, "The source's name.")
  source!: string;

  @required(() => QuarantineCause, 'That of their first fault.')
  cause!: Cause;

  @required(() => Int, 'How many there are.')
  count!: number;
}

@ObjectType({ description: 'Entries in order of id.', simpleResolvers: true })
export class QuarantinePage {
  @required(() => [QuarantineEntry], 'The entries.')
  nodes!: QuarantineEntry[];

  @optional(() => String, 'The `after` of the next page. Null on the last.')
  next?: string;
}

@InputType({ description: 'Every condition given must hold.' })
export class QuarantineFilter {
  @optional(() => [ID], "Entries' own ids, or partners' identifiers.")
  ids?: string[] | null;

  @optional(() => String, "A source's name.")
  source?: string | null;

  @optional(() => QuarantineCause, 'That of the first fault.')
  cause?: Cause | null;

  @optional(() => String, "Text in a fault's message, in any letter case.")
  match?: string | null;

  @optional(() => QuarantineStatus, 'Default: `OPEN`.')
  status?: Status | null;

  @optional(() => Int, 'Leaves out entries that came or changed after this `quarantineRevision`.')
  revision?: number | null;
}
