import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { correctionOf } from '../../curation/quarantine/entries.js';
import { QuarantineEntry } from '../../schema/admin/quarantine.js';
import type { AdminContext } from './context.js';

@Resolver(() => QuarantineEntry)
export class CorrectionResolver {
  @FieldResolver(() => String, {
    nullable: true,
    description:
      "A curator's text that is stored in its place, if that can be corrected by itself.",
  })
  async correction(
    @Root() { id }: QuarantineEntry,
    @Ctx() { curation }: AdminContext,
  ): Promise<string | undefined> {
    return correctionOf(await curation.tables(), id);
  }
}
