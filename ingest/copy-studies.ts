import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { messageOf, SheafError } from '../model/errors.js';
import type { Cause, Rejection } from '../model/quarantine.js';
import { nameForBaseUrl } from '../model/source.js';
import { keyOf, readStudyDocument, type StudyDocument } from '../store/docstore/document.js';
import type { Copy, WriteStore } from '../store/write-store.js';
import type { Copier, CopyOptions, CopyReport } from './copy.js';

/** What should be one DocStore document, and where it was found. */
export interface Found {
  bytes: Buffer;
  place: string;
}

export interface StudyOrigin {
  /** For messages. It holds no password. */
  name: string;
  /** How many documents there are, once that is known. */
  expected?: number;
  /** Throws if it cannot give them all. */
  documents: AsyncIterable<Found>;
}

/** The source of studies that name no endpoint, and of what cannot be read. */
const UNKNOWN_SOURCE = 'docstore';

const BATCH_SIZE = 500;
const BATCH_BYTES = 8 * 1024 * 1024;
const MOST_LISTED = 20;

interface Read {
  document: StudyDocument;
  json: string;
  place: string;
  isLegacy: boolean;
}

const isRead = (each: Read | Rejection): each is Read => 'document' in each;

/** Bytes that are partly UTF-8 are damaged, not in a legacy encoding, so no guess is made. */
function decode(bytes: Buffer): string | undefined {
  const text = bytes.toString();
  if (isUtf8(bytes)) return text;
  return /[\u0080-\uFFFC]/.test(text) ? undefined : iconv.decode(bytes, 'windows-1252');
}

function read({ bytes, place }: Found): Read | Rejection {
  const json = decode(bytes);
  const reject = (cause: Cause, message: string): Rejection => ({
    faults: [{ cause, message }],
    raw: json ?? bytes.toString('latin1'),
    place,
    provenance: [],
  });
  if (json === undefined) return reject('ill-formed', 'it has bytes that are not UTF-8');
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
    return { document: readStudyDocument(parsed), json, place, isLegacy: !isUtf8(bytes) };
  } catch (error) {
    if (error instanceof SyntaxError) return reject('ill-formed', `not JSON: ${error.message}`);
    if (!(error instanceof SheafError)) throw error;
    return reject(keyOf(parsed)?.trim() ? 'missing-metadata' : 'missing-identifier', error.message);
  }
}

async function* batchesOf(origin: StudyOrigin): AsyncGenerator<(Read | Rejection)[], undefined> {
  let batch: (Read | Rejection)[] = [];
  let size = 0;
  let [unread, hasStudy] = [0, false];
  for await (const found of origin.documents) {
    const each = read(found);
    batch.push(each);
    size += found.bytes.length;
    hasStudy ||= isRead(each);
    // Until a study turns up, this may be some other file, and none of it should be stored.
    if (!hasStudy && (++unread === 10 * BATCH_SIZE || size > 10 * BATCH_BYTES)) break;
    if (!hasStudy || (batch.length < BATCH_SIZE && size < BATCH_BYTES)) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  const [first] = batch;
  if (hasStudy) yield batch;
  else {
    const why = first && !isRead(first) ? ` (${first.place}: ${first.faults[0].message})` : '';
    throw new SheafError('BAD_INPUT', `found no DocStore study in ${origin.name}${why}`);
  }
}

/** Lists the first few cases of each kind, and counts the rest. */
class Remarks {
  private readonly counts = new Map<string, number>();

  constructor(private readonly report: CopyReport) {}

  add(kind: string, place: string, detail: string): void {
    const count = (this.counts.get(kind) ?? 0) + 1;
    this.counts.set(kind, count);
    if (count <= MOST_LISTED) this.report.warn(`${place}: ${kind}: ${detail}`);
  }

  end(): void {
    for (const [kind, count] of this.counts) {
      if (count > MOST_LISTED) this.report.warn(`${count - MOST_LISTED} more documents: ${kind}`);
    }
  }
}

export async function studyCopier(
  origin: StudyOrigin,
  sourceNameOf: CopyOptions['sourceNameOf'],
  report: CopyReport,
): Promise<Copier> {
  const batches = batchesOf(origin);
  const first = await batches.next();
  const remarks = new Remarks(report);
  const sourceIds = new Map<string, number>();
  let hasLegacy = false;

  async function sourceFor(store: WriteStore, url?: string): Promise<number> {
    const name = url === undefined ? UNKNOWN_SOURCE : (sourceNameOf?.(url) ?? nameForBaseUrl(url));
    const id = sourceIds.get(name) ?? (await store.putSource(name, { url: url?.trim() })).id;
    sourceIds.set(name, id);
    return id;
  }

  async function commitStudies(store: WriteStore, studies: Read[]): Promise<void> {
    const copies: Copy[] = [];
    for (const { document, json, place, isLegacy } of studies) {
      copies.push({ sourceId: await sourceFor(store, document.baseUrl), document, json });
      hasLegacy ||= isLegacy;
      if (document.malformed.length === 0) continue;
      remarks.add('copied, with fields of the wrong shape', place, document.malformed.join(', '));
    }
    const outcomes = await store.commitCopies(copies);
    studies.forEach(({ document, place }, index) => {
      if (outcomes[index] !== 'updated' && outcomes[index] !== 'unchanged') return;
      remarks.add('repeated identifier, of which the newest version stays', place, document.id);
    });
    report.committed(outcomes, origin.expected);
  }

  async function quarantine(store: WriteStore, rejections: Rejection[]): Promise<void> {
    const entries = rejections.map((rejection) => ({ type: 'rejected' as const, rejection }));
    const { verdicts } = await store.commitPage({
      sourceId: await sourceFor(store),
      entries,
      pass: 0,
    });
    for (const { place, faults } of rejections)
      remarks.add('quarantined', place, faults[0].message);
    report.committed(
      verdicts.map(({ outcome }) => outcome),
      origin.expected,
    );
  }

  return {
    async copyInto(store) {
      for (let next = first; !next.done; next = await batches.next()) {
        const studies = next.value.filter(isRead);
        const rejections = next.value.filter((each): each is Rejection => !isRead(each));
        if (studies.length > 0) await commitStudies(store, studies);
        if (rejections.length > 0) await quarantine(store, rejections);
      }
      remarks.end();
      if (hasLegacy) report.warn(`${origin.name} is not UTF-8, and was read as Windows-1252`);
    },
    close: async () => void (await batches.return(undefined)),
  };
}
