import { Int, ObjectType, registerEnumType } from 'type-graphql';
import { membersOf } from '../enum-members.js';
import { optional, required } from './fields.js';
import { RunKind } from './run.js';

const UndoState = membersOf(['possible', 'interrupted', 'done']);
registerEnumType(UndoState, { name: 'UndoState', description: 'Whether a run has been undone.' });

@ObjectType({ description: "One record's field, before a run and after.", simpleResolvers: true })
class RunFieldExample {
  @required(() => String, "The partner's.")
  identifier!: string;

  @required(() => [String], 'A few values, cut short.')
  before!: string[];

  @required(() => [String], 'A few values, cut short.')
  after!: string[];
}

@ObjectType({ description: 'What a run did to one field.', simpleResolvers: true })
class RunFieldChanges {
  @required(() => String, 'Such as `titles`.')
  field!: string;

  @required(() => Int, 'Records in which it changed.')
  changed!: number;

  @required(() => Int, 'Those in which it lost all its values.')
  emptied!: number;

  @required(() => [RunFieldExample], 'The first three.')
  examples!: RunFieldExample[];
}

@ObjectType({ description: 'A record that a run created or deleted.', simpleResolvers: true })
class RunRecordExample {
  @required(() => String, "The partner's.")
  identifier!: string;

  @optional(() => String, 'Its first.')
  title?: string;
}

@ObjectType({ description: 'What a run with changes did.', simpleResolvers: true })
export class RunDiff {
  @required(() => String, "The source's name.")
  source!: string;

  @required(() => Int, "The run's `id`.")
  run!: number;

  @required(() => RunKind, 'Where its records came from.')
  kind!: string;

  @required(() => String, 'In UTC.')
  startedAt!: string;

  @required(() => Int, 'New records.')
  created!: number;

  @required(() => Int, 'Changed records.')
  updated!: number;

  @required(() => Int, 'Records that the partner deleted, or no longer listed.')
  deleted!: number;

  @required(() => Int, 'Versions that were new to the quarantine.')
  quarantined!: number;

  @required(
    () => Int,
    "Updated records that changed with the source's settings. No undo restores them.",
  )
  reinterpreted!: number;

  @required(() => [RunFieldChanges], 'Those that changed.')
  fields!: RunFieldChanges[];

  @required(() => [RunRecordExample], 'The first three.')
  createdExamples!: RunRecordExample[];

  @required(() => [RunRecordExample], 'The first three.')
  deletedExamples!: RunRecordExample[];

  @required(() => [String], 'Why it looks like an accident.')
  warnings!: string[];

  @optional(() => String, 'It warned, so it is kept at least until then.')
  keptUntil?: string;

  @required(() => UndoState, 'An `INTERRUPTED` undo can be run again.')
  undo!: string;

  @optional(() => String, 'In UTC.')
  undoneAt?: string;
}

@ObjectType({ description: 'What came of an undo.', simpleResolvers: true })
export class UndoResult {
  @required(() => Int, "The run's `id`.")
  run!: number;

  @required(() => Boolean, 'It had been undone before, and nothing was done now.')
  alreadyUndone!: boolean;

  @required(() => Int, 'Records that have their earlier version again.')
  restored!: number;

  @required(() => Int, 'Records that the run created, and that are gone again.')
  removed!: number;

  @required(() => Int, 'Quarantine entries that were put back or taken away.')
  entries!: number;

  @required(() => Int, 'Records left alone because they have changed since.')
  changedSince!: number;

  @required(() => Int, 'Records left alone because of an internal mark.')
  internal!: number;

  @required(() => Int, 'Restored records whose media stay withheld.')
  restricted!: number;

  @required(() => [String], 'All that is not as it was before the run, and why.')
  warnings!: string[];
}
