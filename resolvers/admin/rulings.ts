import { Arg, Args, Ctx, Int, Mutation, Resolver } from 'type-graphql';
import type { RulingKind as Kind } from '../../model/ruling.js';
import { RulingKind, RulingOrder, RulingResult } from '../../schema/admin/ruling.js';
import { nullable } from '../nullable.js';
import type { AdminContext } from './context.js';
import { withoutNulls } from './without-nulls.js';

@Resolver()
export class RulingResolver {
  @Mutation(() => RulingResult, { description: 'Takes down a record and its components.' })
  takedown(
    @Ctx() { curation }: AdminContext,
    @Args(() => RulingOrder) order: RulingOrder,
    @Arg('mediaOnly', () => Boolean, { defaultValue: false }) mediaOnly: boolean,
  ): Promise<RulingResult> {
    const kind = mediaOnly ? 'media-takedown' : 'takedown';
    return curation.write('rule', { ...withoutNulls(order), kind });
  }

  @Mutation(() => RulingResult, { description: 'Hides a record until a time.' })
  embargo(
    @Ctx() { curation }: AdminContext,
    @Args(() => RulingOrder) order: RulingOrder,
    @Arg('until', () => String, { description: 'A date or a time, in UTC.' }) until: string,
  ): Promise<RulingResult> {
    return curation.write('rule', { ...withoutNulls(order), kind: 'embargo', until });
  }

  @Mutation(() => RulingResult, { description: "Puts our own statement over the partner's." })
  setRights(
    @Ctx() { curation }: AdminContext,
    @Args(() => RulingOrder) order: RulingOrder,
    @Arg('statement', () => String, { description: 'Its URI.' }) statement: string,
    @Arg(
      'ifVersion',
      () => String,
      nullable('Fails with `CONFLICT` unless `explain` still gives this `version`.'),
    )
    ifVersion?: string | null,
  ): Promise<RulingResult> {
    return curation.write('rule', {
      ...withoutNulls(order),
      ...withoutNulls({ ifVersion }),
      kind: 'rights',
      statement,
    });
  }

  @Mutation(() => RulingResult, { description: 'Ends a ruling.' })
  lift(
    @Ctx() { curation }: AdminContext,
    @Args(() => RulingOrder) order: RulingOrder,
    @Arg('kind', () => RulingKind, nullable('Needed if there are several.')) kind?: Kind | null,
    @Arg('ruling', () => Int, nullable('Its `id`. Fails with `CONFLICT` if that ruling has ended.'))
    ruling?: number | null,
  ): Promise<RulingResult> {
    return curation.write('lift', {
      ...withoutNulls(order),
      ...withoutNulls({ ruling, kinds: kind ? [kind] : null }),
    });
  }
}
