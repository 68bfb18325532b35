import type { StudyDocument } from '../../formats/docstore/document.js';
import { docStoreReader } from '../../formats/docstore/read.js';
import { interpret } from '../../formats/interpret.js';
import { originalFor } from '../../formats/original.js';
import { fingerprint } from '../../model/hash.js';
import type { Holding } from '../../model/holding.js';
import type { Outcome } from '../../model/run.js';
import type { Transaction } from '../../store/backend.js';
import { deletedDigest } from '../records/new-version.js';
import { Publisher } from '../records/publisher.js';
import { UnitOfWork } from '../unit-of-work.js';

/** One DocStore document, for the source that its base URL has been given. */
export interface Copy {
  sourceId: number;
  /** The public header that it had in the DocStore. */
  document: Pick<StudyDocument, 'id' | 'datestamp' | 'deleted' | 'provenance'>;
  /** The document as it came. It is kept as the holding's original. */
  json: string;
}

/**
 * Keeps each document under its own identifier and datestamp, past the gate and the search for
 * duplicates. Of two with one identifier, the later stays.
 */
export async function commitCopies(tx: Transaction, copies: readonly Copy[]): Promise<Outcome[]> {
  const work = await UnitOfWork.open(tx);
  const publisher = new Publisher(work);
  const keyFor = ({ sourceId, document }: Copy): { sourceId: number; identifier: string } => ({
    sourceId,
    identifier: document.provenance[0]?.identifier ?? '',
  });
  const ids = copies.map(({ document }) => document.id);
  await work.loadHoldings(copies.map(keyFor));
  await work.loadRecords(ids);
  await publisher.loadHeads(ids);

  const outcomes = copies.map((copy): Outcome => {
    const { id, datestamp, deleted, provenance } = copy.document;
    const previous = publisher.head(id);
    if (previous && previous.datestamp > datestamp) return 'unchanged';
    for (const earlier of work.holdingsOf(id)) work.remove(earlier);
    const key = keyFor(copy);
    const original = originalFor(docStoreReader.name, copy.json);
    const holding: Holding = {
      ...key,
      ...((key.identifier === '' || work.holding(key)) && { identifier: id }),
      recordId: id,
      deleted,
      provenance,
      reader: original.reader,
      isCopy: true,
      originalHash: fingerprint(original.text),
      seen: 0,
    };
    work.put(holding, interpret(original, work.policy(copy.sourceId)), true);
    // A deleted record keeps the sets and formats of its content.
    const live = publisher.newVersion(id, [{ ...holding, deleted: false }]);
    if (!live) throw new Error(`the copy of ${id} gave no record`);
    const head = { ...live.head, datestamp, formerFormats: [] };
    if (deleted)
      publisher.put({ ...head, deleted, digest: deletedDigest(work, head.sourceId) }, null);
    else publisher.put(head, live.output);
    return deleted ? 'deleted' : previous ? 'updated' : 'created';
  });
  await publisher.flush();
  return outcomes;
}
