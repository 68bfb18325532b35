import { SheafError } from '../../model/errors.js';
import { publicUrl } from '../../model/public-url.js';
import { XmlError } from '../../xml/limits.js';
import type { Ingestion } from '../run/ingestion.js';
import type { FromFile } from '../run/received.js';
import { ParallelReader } from '../workers/parallel-reader.js';
import { Document } from '../xml/document.js';
import { isGzip, starts } from './compression.js';
import type { Input, Outcome } from './kind.js';

/** An empty file with the name of a format is a copy that failed, and so stands for records. */
const NAMED_FOR_A_FORMAT = /\.(?:ead3?|lido|ddi|dc|oai|mods|mets|marcxml|mrc|rdf|edm)$/i;

function otherKind(head: Buffer): string | undefined {
  if (head.toString('latin1', 257, 262) === 'ustar') return 'a tar archive; unpack it first';
  if (starts(head, '504b')) return 'a zip inside an archive or a pipe; unpack it first';
  if (isGzip(head)) return 'compressed twice; unpack it first';
  if (starts(head, '25504446')) return 'a PDF, not XML';
  return ['425a68', 'fd377a58', '28b52ffd', '377abcaf'].some((hex) => starts(head, hex))
    ? 'compressed in a way that is not read; use gzip or zip'
    : undefined;
}

/** Also only zeros, which is what a failed copy of a file leaves behind. */
function mayBeXml(head: Buffer): boolean {
  const start = head.toString('latin1', 0, 512);
  return (
    /^\0+$/.test(start) ||
    /^(?:\xEF\xBB\xBF|\xFF\xFE|\xFE\xFF)?\s*</.test(start.replaceAll('\0', ''))
  );
}

/** Reads an input that no other kind of file has claimed. */
export async function* readXmlFile(
  { name, incidental, head, chunks }: Input,
  { tally: { notes }, writer, workers, policy }: Ingestion,
): AsyncGenerator<Iterable<FromFile>, Outcome> {
  const other = otherKind(head) ?? (incidental && !mayBeXml(head) ? 'not XML' : undefined);
  if (other) {
    const failure = new SheafError('BAD_INPUT', `it is ${head.length > 0 ? other : 'empty'}`);
    return { records: 0, failure, holdsNone: head.length > 0 || !NAMED_FOR_A_FORMAT.test(name) };
  }
  const { url, encoding } = writer.settings;
  const file = { name, baseUrl: publicUrl(url) };
  const document = new Document({ ...file, encoding, settings: writer.settings }, notes);
  const reader = workers && new ParallelReader(document, file, workers, { policy, notes });
  let failure: XmlError | undefined;
  try {
    yield* reader?.read(chunks, { encoding }) ?? document.read(chunks);
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    failure = error;
  }
  const { records, truncated, refusal } = document;
  if (records > 0) {
    const problem = refusal && `it is not whole: one of its responses is ${refusal}`;
    return { records, truncated, failure, problem };
  }
  // A file that could not be read may hold records, whatever its name.
  const holdsNone = document.isWebPage || (!failure && !document.isDamaged);
  return { records, failure, problem: document.whyEmpty(), holdsNone };
}
