import { Arg, Args, Ctx, FieldResolver, Int, Mutation, Resolver, Root } from 'type-graphql';
import { diff, listDiffs } from '../../curation/kept-runs.js';
import { Admin } from '../../schema/admin/admin.js';
import { Rekeying, RekeyOrder } from '../../schema/admin/rekey.js';
import { SourceStatus } from '../../schema/admin/source-status.js';
import { RunDiff, UndoResult } from '../../schema/admin/undo.js';
import { present, type AdminContext } from './context.js';

const MOST_SHOWN = 1000;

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
    return diff(await curation.tables(), present({ source, run }));
  }

  @Mutation(() => UndoResult, { description: 'Takes a run back.' })
  undo(
    @Ctx() { curation }: AdminContext,
    @Arg('source', () => String) source: string,
    @Arg('run', () => Int, RUN) run?: number | null,
    @Arg('reason', () => String, { nullable: true, description: 'For the log.' })
    reason?: string | null,
  ): Promise<UndoResult> {
    return curation.write('undo', present({ source, run, reason }));
  }

  @Mutation(() => Rekeying, {
    description:
      'Follows a partner whose identifiers have changed. Records keep ours, and their rulings.',
  })
  async rekeySource(
    @Ctx() { curation }: AdminContext,
    @Args(() => RekeyOrder) order: RekeyOrder,
  ): Promise<Rekeying> {
    const { map: text, ...rest } = present(order);
    const map = text === undefined ? undefined : { name: 'the table', text };
    const { pairs, refused, ...result } = await curation.write('rekey', { ...rest, map });
    return {
      ...result,
      pairCount: pairs.length,
      pairs: pairs.slice(0, MOST_SHOWN),
      refusedCount: refused.length,
      refused: refused.slice(0, MOST_SHOWN),
    };
  }
}
