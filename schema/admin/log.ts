import { ID, InputType, Int, ObjectType, registerEnumType } from 'type-graphql';
import { ACTIONS, type Action } from '../../model/log.js';
import { membersOf } from '../enum-members.js';
import { optional, required } from './fields.js';

const LogAction = membersOf(ACTIONS);
registerEnumType(LogAction, { name: 'LogAction', description: 'The kind of thing that was done.' });

@ObjectType({ description: 'Who did something, why and when.', simpleResolvers: true })
export class Signature {
  @optional(() => String, "A curator's name, `admin token` or `command line`.")
  author?: string;

  @required(() => String, 'Empty if none was given.')
  reason!: string;

  @required(() => String, 'In UTC.')
  at!: string;
}

@ObjectType({ description: 'One thing that a curator or the operator did.', simpleResolvers: true })
export class LogEntry extends Signature {
  @required(() => Int, 'Its place in the log.')
  id!: number;

  @required(() => LogAction, 'Its kind.')
  action!: Action;

  @required(() => String, 'What was done, in plain words.')
  summary!: string;

  @optional(() => String, 'The name of the source that it was about.')
  source?: string;

  @optional(() => ID, 'For a ruling: our identifier of the record, without a namespace.')
  identifier?: string;
}

@ObjectType({ description: 'Entries of the log, newest first.', simpleResolvers: true })
export class LogPage {
  @required(() => [LogEntry], 'The entries.')
  nodes!: LogEntry[];

  @optional(() => String, 'The `after` of the next page. Null on the last.')
  next?: string;
}

@InputType({ description: 'Every condition given must hold.' })
export class LogFilter {
  @optional(() => String, "A source's name.")
  source?: string | null;

  @optional(() => String, "A curator's name, in any letter case.")
  author?: string | null;

  @optional(() => LogAction, 'The kind of thing that was done.')
  action?: Action | null;
}

@ObjectType({ description: 'Someone who has a token of her own.', simpleResolvers: true })
export class Curator {
  @required(() => String, 'As `sheaf token add` was given it.')
  name!: string;

  @required(() => String, 'When her token was made, in UTC.')
  createdAt!: string;
}
