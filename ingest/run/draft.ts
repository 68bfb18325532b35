import { SheafError } from '../../model/errors.js';
import type { GivenSettings } from '../../model/merge-settings.js';
import type { Run } from '../../model/run.js';
import type { Source } from '../../model/source.js';
import type { Tables } from '../../store/backend.js';

export const asksForDraft = ({ flags, declared }: GivenSettings): boolean =>
  flags.draft ?? declared?.draft ?? false;

export const stillDeclaredDraft = (name: string): string =>
  `sheaf.yaml still has "draft: true" for "${name}", which is public and stays so. Remove that line`;

/**
 * Whether a run's source is a draft. A public source never becomes one, since harvesters have its
 * records. So a run that asks for that is refused: it would publish what was meant to be private.
 */
export async function draftStateOf(
  tables: Tables | undefined,
  source: Source | undefined,
  given: GivenSettings,
  kind?: Run['kind'],
): Promise<{ isDraft: boolean; warning?: string }> {
  if (source?.isDraft) return { isDraft: true };
  if (!asksForDraft(given)) return { isDraft: false };
  if (!source) return { isDraft: true };
  const isLeftOver = !given.flags.draft && (source.wasDraft ?? kind === 'reprocess');
  if (isLeftOver) return { isDraft: false, warning: stillDeclaredDraft(source.name) };
  const held = await tables?.holdings({ sourceId: source.id, limit: 1 });
  if (!held?.length) return { isDraft: true };
  const request = given.flags.draft ? '--draft' : '"draft: true" in sheaf.yaml';
  throw new SheafError(
    'CONFLICT',
    `the source "${source.name}" is public, and cannot become a draft. Leave out ${request}, or try the records as a draft under another name. To withdraw them, run: sheaf source remove ${source.name}`,
  );
}
