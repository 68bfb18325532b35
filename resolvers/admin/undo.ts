import { Arg, Ctx, FieldResolver, Int, Mutation, Resolver, Root } from 'type-graphql';
import { diff, listDiffs } from '../../curation/kept-runs.js';
import { Admin } from '../../schema/admin/admin.js';
import { SourceStatus } from '../../schema/admin/source-status.js';
import { RunDiff, UndoResult } from '../../schema/admin/undo.js';
import { nullable } from '../nullable.js';
import type { AdminContext } from './context.js';
import { withoutNulls } from './without-nulls.js';

const RUN = { nullable: true, description: 'Its `id`. Default: the last run with changes.' };

@Resolver(() => SourceStatus)
export class KeptRunsResolver {
  @FieldResolver(() => [RunDiff], {
    description: 'The runs with changes that are kept, newest first.',
  })
  async keptRuns(
    @Root() { name }: SourceStatus,
    @Ctx() { curation }: AdminContext,
  ): Promise<RunDiff[]> {
    return listDiffs(await curation.tables(), name);
  }
}

@Resolver(() => Admin)
export class UndoResolver {
  @FieldResolver(() => RunDiff, { description: 'What a run did, by field.' })
  async diff(
    @Ctx() { curation }: AdminContext,
    @Arg('source', () => String) source: string,
    @Arg('run', () => Int, RUN) run?: number | null,
  ): Promise<RunDiff> {
    return diff(await curation.tables(), withoutNulls({ source, run }));
  }

  @Mutation(() => UndoResult, { description: 'Takes a run back.' })
  undo(
    @Ctx() { curation }: AdminContext,
    @Arg('source', () => String) source: string,
    @Arg('run', () => Int, RUN) run?: number | null,
    @Arg('reason', () => String, nullable('For the log.'))
    reason?: string | null,
  ): Promise<UndoResult> {
    return curation.write('undo', withoutNulls({ source, run, reason }));
  }
}
