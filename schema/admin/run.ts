import { Float, Int, ObjectType, registerEnumType } from 'type-graphql';
import { OUTCOMES } from '../../model/run.js';
import { membersOf } from '../enum-members.js';
import { optional, required } from './fields.js';

export const RunKind = membersOf(['import', 'harvest', 'reprocess']);
registerEnumType(RunKind, { name: 'RunKind', description: "Where a run's records came from." });

const RunStatus = membersOf(['running', 'complete', 'partial', 'failed', 'died']);
registerEnumType(RunStatus, {
  name: 'RunStatus',
  description:
    '`PARTIAL` reached the end, but something was quarantined, held or unreadable. `DIED` lost its process.',
});

const RunOutcome = membersOf(OUTCOMES);
registerEnumType(RunOutcome, { name: 'RunOutcome', description: 'What became of one record.' });

@ObjectType({ description: 'What became of the records of a run.', simpleResolvers: true })
class RunCounts {
  @required(() => Int, 'The six outcomes add up to this.')
  received!: number;

  @required(() => Int, 'New records.')
  created!: number;

  @required(() => Int, 'Changed records.')
  updated!: number;

  @required(() => Int, 'Records that stay as they were.')
  unchanged!: number;

  @required(() => Int, 'Deleted headers.')
  deleted!: number;

  @required(() => Int, 'Records that the gate refused.')
  quarantined!: number;

  @required(() => Int, "Records that one of the source's rules leaves out.")
  skipped!: number;
}

@ObjectType({
  description: 'One import, harvest or reprocessing of a source.',
  simpleResolvers: true,
})
export class Run {
  @required(() => Int, 'Its place in the history.')
  id!: number;

  @required(() => RunKind, 'Where its records came from.')
  kind!: string;

  @required(() => RunStatus, 'How it ended.')
  status!: string;

  @required(() => String, 'In UTC.')
  startedAt!: string;

  @required(() => String, 'Its last commit, or its end.')
  updatedAt!: string;

  @required(() => RunCounts, 'They grow with each commit while it runs.')
  counts!: RunCounts;

  @optional(() => Float, "The partner's advertised total, which can be more than an `Int` holds.")
  expected?: number;

  @required(() => [String], 'Known when it has ended.')
  warnings!: string[];

  @optional(() => String, 'Why it failed.')
  error?: string;
}

@ObjectType({
  description: 'A record that was released, changed or newly refused.',
  simpleResolvers: true,
})
class ReviewChange {
  @required(() => String, "The source's name.")
  source!: string;

  @required(() => String, "The partner's.")
  identifier!: string;

  @required(() => RunOutcome, 'What became of it.')
  outcome!: string;
}

@ObjectType({
  description: 'What came of offering stored or quarantined records to the gate again.',
  simpleResolvers: true,
})
export class Review extends RunCounts {
  @required(() => RunStatus, '`PARTIAL` if some are still in the quarantine.')
  status!: string;

  @required(() => Boolean, 'Nothing was written.')
  dryRun!: boolean;

  @optional(
    () => Int,
    'For `resolveQuarantine`: records that passed the gate and are not public. `warnings` says why.',
  )
  hidden?: number;

  @required(() => [ReviewChange], 'The first thousand.')
  changes!: ReviewChange[];

  @required(() => [String], 'Among them, why records are still refused.')
  warnings!: string[];

  @optional(() => String, 'Why it failed.')
  error?: string;
}
