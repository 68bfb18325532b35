import type { Checkpoint } from '../../model/run.js';
import { withoutArguments } from '../../model/source.js';
import { findSource, type Destination } from '../destination.js';

const PROTOCOL_ARGUMENT =
  /^(?:(?:verb|metadataPrefix|set|from|until|identifier|resumptionToken)=|$)/;

/** People paste whole requests. Anything else in the query belongs to the endpoint, and stays. */
export function baseUrlOf(url: string): string {
  return withoutArguments(url.replace(/#.*/, ''), PROTOCOL_ARGUMENT);
}

/** Changes the stored checkpoint apart from any page. A dry run changes nothing. */
export async function amendCheckpoint(
  { store, name, dryRun }: Destination,
  change: (stored: Checkpoint) => Checkpoint,
): Promise<void> {
  const source = dryRun ? undefined : await findSource(store, name);
  if (source) await store?.putCheckpoint(source.id, change(source.checkpoint ?? {}));
}
