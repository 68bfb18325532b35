import { PREFIXES_WITH_PARTS } from '../../formats/registry.js';
import type { StoredPart } from '../../model/record.js';
import { withholder } from '../../model/withhold.js';
import type { RecordHead, Transaction } from '../../store/backend.js';
import type { NewVersion } from './new-version.js';

// A large finding aid comes in several batches, and the run may be stopped between them. Until the
// last batch its parts belong to two versions. So each part is set aside before it is replaced,
// and `loaders/finding-aids.ts` serves the earlier XML from those.

/** A finding aid or a component that is being published again. */
export interface Revision extends NewVersion {
  previous: RecordHead | undefined;
  /** The cause is that the finding aid's new version has reached it. */
  isDelivered: boolean;
}

/** Stands for a component that the earlier XML lacks. It has no parent, so it fills no slot. */
const noPart = (id: string): StoredPart => ({ id, parentId: '', slot: 0, position: 0, xml: '' });

async function storedPartOf(tx: Transaction, root: RecordHead): Promise<StoredPart> {
  const prefix = root.formats.find((each) => PREFIXES_WITH_PARTS.includes(each)) ?? '';
  const rendering = await tx.rendering(root.id, prefix);
  return { ...noPart(root.id), xml: rendering?.containers.toString() ?? '' };
}

/** Whether earlier XML shows something that the record's new version withholds. */
function showsTooMuch({ xml }: StoredPart, { output, withheld = [] }: Revision): boolean {
  if (xml === '') return false;
  const isLinked = withheld.some((address) => xml.includes(`href="${address}"`));
  return !output || isLinked || withholder(withheld).mentions(xml);
}

/**
 * Sets aside the parts of an incomplete finding aid that these revisions will replace. False when
 * its earlier XML may no longer be served. That XML cannot pass the gate again, so a ruling or a
 * change of rights ends it.
 */
export async function keepEarlierXml(
  tx: Transaction,
  root: RecordHead,
  revisions: Revision[],
): Promise<boolean> {
  if (!revisions.every(({ isDelivered }) => isDelivered)) return false;
  const fragments = await tx.fragments(revisions.map(({ head }) => head.id));
  const parts: StoredPart[] = [];
  for (const [index, revision] of revisions.entries()) {
    const { head, previous } = revision;
    const isRoot = head.id === root.id;
    // A third version, while the second is still incomplete.
    if (isRoot && previous?.incomplete) return false;
    if (!isRoot && head.partDigest === previous?.partDigest) continue;
    const { parentId = '', position = 0 } = previous ?? {};
    const part = isRoot
      ? await storedPartOf(tx, root)
      : {
          ...noPart(head.id),
          ...(fragments[index] && { parentId, position, ...fragments[index] }),
        };
    if (showsTooMuch(part, revision)) return false;
    parts.push(part);
  }
  await tx.addEarlierParts(root.id, parts);
  return true;
}
