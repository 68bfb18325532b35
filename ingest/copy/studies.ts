import { isUtf8 } from 'node:buffer';
import { SheafError } from '../../model/errors.js';
import { faultFor, type Fault, type Rejection } from '../../model/quarantine.js';
import { nameForBaseUrl } from '../../model/source.js';
import type { StudyDocument } from '../../formats/docstore/document.js';
import { docStoreReader, parseStudyDocument } from '../../formats/docstore/read.js';
import type { Copy, WriteStore } from '../../publishing/write-store.js';
import { decode, decodeText } from '../../text/decode.js';
import { isDamagedUtf8 } from '../../text/utf8.js';
import type { Copier, SourceNamer } from './copier.js';
import type { CopyReport } from './report.js';

/** What should be one DocStore document, and where it was found. */
export interface Found {
  bytes: Buffer;
  place: string;
}

export interface StudyOrigin {
  /** For messages. It holds no password. */
  name: string;
  /** Throws if it cannot give them all. */
  documents: AsyncIterable<Found>;
}

/** The source of studies that name no endpoint, and of what cannot be read. */
const UNKNOWN_SOURCE = 'docstore';

const BATCH_SIZE = 500;
const BATCH_BYTES = 8 * 1024 * 1024;

interface Read {
  document: StudyDocument;
  json: string;
  place: string;
  isLegacy: boolean;
}

const isRead = (each: Read | Rejection): each is Read => 'document' in each;

function read({ bytes, place }: Found): Read | Rejection {
  const json = isDamagedUtf8(bytes) ? undefined : decodeText(bytes);
  const reject = (fault: Fault): Rejection => ({
    faults: [fault],
    raw: json ?? decode(bytes, 'latin1'),
    reader: docStoreReader.name,
    place,
    provenance: [],
  });
  if (json === undefined) {
    return reject({ cause: 'ill-formed', message: 'it has bytes that are not UTF-8' });
  }
  try {
    return { document: parseStudyDocument(json), json, place, isLegacy: !isUtf8(bytes) };
  } catch (error) {
    return reject(faultFor(error));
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

export async function studyCopier(
  origin: StudyOrigin,
  sourceNameOf: SourceNamer | undefined,
  report: CopyReport,
): Promise<Copier> {
  const batches = batchesOf(origin);
  const first = await batches.next();
  const sourceIds = new Map<string, number>();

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
      if (isLegacy) report.notes.warn('not UTF-8, and read as Windows-1252', place);
      for (const field of document.malformed) {
        report.notes.warn(`${field} has the wrong shape, and is served in part`, place);
      }
    }
    const outcomes = await store.commitCopies(copies);
    studies.forEach(({ place }, index) => {
      if (outcomes[index] !== 'updated' && outcomes[index] !== 'unchanged') return;
      report.notes.warn('repeated identifier: the newest version stays', place);
    });
    report.committed(outcomes);
  }

  async function quarantine(store: WriteStore, rejections: Rejection[]): Promise<void> {
    const entries = rejections.map((rejection) => ({ type: 'rejected' as const, rejection }));
    await store.commit({ sourceId: await sourceFor(store), entries, pass: 0 });
    for (const rejection of rejections) report.quarantined(rejection);
  }

  return {
    async copyInto(store) {
      for (let next = first; !next.done; next = await batches.next()) {
        const studies = next.value.filter(isRead);
        const rejections = next.value.filter((each): each is Rejection => !isRead(each));
        if (studies.length > 0) await commitStudies(store, studies);
        if (rejections.length > 0) await quarantine(store, rejections);
      }
    },
    async close() {
      await batches.return(undefined);
    },
  };
}
