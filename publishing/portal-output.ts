import { portalWriterFor } from '../formats/portals/index.js';
import { PortalRecord } from '../formats/portals/portal-record.js';
import { isDefined } from '../model/lists.js';
import type { Body } from '../model/record.js';
import type { RecordHead } from '../store/backend.js';
import type { NewVersion } from './new-version.js';
import { isOfStoreFormat1 } from './output-version.js';
import { tidied } from './output.js';

// The portals' formats are not stored, so no digest covers them. These rules keep datestamps true.

/**
 * Store format 1 had no portal's format, so nobody can have harvested one from it, and a first
 * harvest is a full one. A record that gains them on that upgrade has nothing new to announce.
 */
export function hasSameFormats(head: RecordHead, previous: RecordHead): boolean {
  const known = isOfStoreFormat1(previous)
    ? head.formats.filter((prefix) => !portalWriterFor(prefix))
    : head.formats;
  return String(known) === String(previous.formats);
}

/** Whether a body that has changed is still written the same in the portals' formats that it had. */
export function isSameForPortals(
  { head, output }: NewVersion,
  previous: RecordHead,
  storedJson: string | undefined,
): boolean {
  const writers = previous.formats.map(portalWriterFor).filter(isDefined);
  if (writers.length === 0 || !output) return true;
  if (storedJson === undefined) return false;
  const written = ({ sourceIdentifier, parentId }: RecordHead, body: Body): string => {
    const record = new PortalRecord({ body, sourceIdentifier, parentId });
    const serving = { identifier: head.id, provider: '' };
    return tidied(writers.map((writer) => writer.write(record, serving)).join(''));
  };
  return written(head, output.body) === written(previous, JSON.parse(storedJson) as Body);
}
