import { readOriginal } from '../formats/original.js';
import { SLOT } from '../formats/parts.js';
import { COPIED, type Holding } from '../model/holding.js';
import { winnerOf } from '../model/publish.js';
import type { Policy } from '../model/source.js';
import type { Tables } from '../store/backend.js';
import { openDocument, type Opened } from '../publishing/unit-of-work.js';
import { readStudyDocument } from '../formats/docstore/document.js';
import type { RecordEntry } from '../publishing/batch.js';
import type { Gate } from '../ingest/gate.js';
import type { Sources } from './find.js';

// Stored originals, read again.

export function openOriginal(holding: Holding, text: string | undefined, policy: Policy): Opened {
  const { reader, part, identifier } = holding;
  if (text === undefined || reader === undefined) {
    throw new Error(`the original of ${identifier} is missing`);
  }
  if (reader === COPIED) return openDocument(text, readStudyDocument(JSON.parse(text)));
  const original = { reader, text };
  return { original, reading: readOriginal(original, policy.defaultLanguage, part) };
}

export function winningHolding(holdings: Holding[], sources: Sources): Holding | undefined {
  const named = holdings
    .filter((holding) => !holding.reserved)
    .map((holding) => ({ ...holding, sourceName: sources.numbered(holding.sourceId).name }));
  return winnerOf(named);
}

/** Undefined for one that the partner has deleted. */
export async function readHolding(
  tables: Tables,
  sources: Sources,
  holding: Holding | undefined,
): Promise<Opened | undefined> {
  if (!holding || holding.deleted) return undefined;
  const [text] = await tables.originals([holding]);
  return openOriginal(holding, text, sources.numbered(holding.sourceId).settings);
}

const SLOTS = new RegExp(`<${SLOT} [^<>]*/>`, 'g');

/** Live holdings through the gate once more, each as the last good version of its record. */
export async function* storedEntries(
  tables: Tables,
  holdings: Holding[],
  gate: Gate,
): AsyncGenerator<RecordEntry> {
  const texts = await tables.originals(holdings);
  for (const [index, holding] of holdings.entries()) {
    const { identifier, provenance, datestamp, part, edition } = holding;
    const { original, reading } = openOriginal(holding, texts[index], gate.policy);
    const sent = { identifier, provenance, datestamp, part, edition };
    const entry: RecordEntry = { type: 'record', ...sent, original, reading, isLastGood: true };
    const judged = gate.judge(entry, `the stored original of ${identifier}`, () => ({
      raw: original.text.replace(SLOTS, '<!-- components -->'),
    }));
    const refusal = judged.type === 'rejected' ? judged.rejection : judged.refusal;
    // A copy came in past the gate, and only the operator's rights policy can turn against it.
    const isExcused =
      original.reader === COPIED && !refusal?.faults.some(({ cause }) => cause === 'rights');
    yield { ...entry, refusal: isExcused ? undefined : refusal };
  }
}
