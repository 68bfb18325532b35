import { titleOf } from '../../model/content.js';
import { interpret } from '../../formats/interpret.js';
import { storedOriginal } from '../../formats/original.js';
import type { Holding } from '../../model/holding.js';
import { groupBy, isDefined } from '../../model/lists.js';
import { publicUrl } from '../../model/public-url.js';
import type { Source } from '../../model/source.js';
import type { Tables } from '../../store/backend.js';
import type { Sent } from '../../publishing/batch.js';
import { XmlError } from '../../xml/limits.js';
import { entriesFor } from '../run/entries.js';
import { Notes } from '../run/notes.js';
import { Document } from '../xml/document.js';
import type { Reply } from '../http/client.js';

const SAMPLE_SIZE = 100;

type Sample = Map<string, Pick<Sent, 'provenance' | 'statedUrl'> & { title?: string }>;

async function sampleOf({ body, encodingHints }: Reply, harvestedFrom: string): Promise<Sample> {
  const sample: Sample = new Map();
  const document = new Document(
    { name: harvestedFrom, harvestedFrom, ...encodingHints },
    new Notes(),
  );
  try {
    for await (const records of document.read(body.chunks())) {
      for (const received of records) {
        const [entry] = entriesFor(received, {});
        if (entry?.type !== 'record') continue;
        const { identifier, provenance, statedUrl, reading } = entry;
        sample.set(identifier, { provenance, statedUrl, title: titleOf(reading.content) });
        if (sample.size >= SAMPLE_SIZE) return sample;
      }
    }
  } catch (error) {
    // The reading that follows reports it.
    if (!(error instanceof XmlError)) throw error;
  }
  return sample;
}

/** Holdings with the sample's identifiers and titles, which no provenance would join to it. */
async function countMatches(
  tables: Tables,
  source: Source,
  holdings: Holding[],
  sample: Sample,
): Promise<number> {
  const aliases = [source.settings.url, ...source.formerUrls].filter(isDefined).map(publicUrl);
  const originals = await tables.originals(holdings);
  return holdings.filter((holding, index) => {
    const sent = sample.get(holding.identifier);
    const { title } = interpret(storedOriginal(holding, originals[index]), {});
    if (!sent || sent.title !== title) return false;
    const urls = sent.provenance.map((hop) => hop.baseUrl);
    if (holding.isCopy && sent.statedUrl) urls.push(sent.statedUrl);
    const known = holding.provenance.map((hop) => hop.baseUrl);
    return !(known.length > 0 && [...known, ...aliases].some((url) => urls.includes(url)));
  }).length;
}

interface SuspectedDuplicates {
  name: string;
  matches: number;
  of: number;
}

/**
 * The source that already has most of the records on a first page. Null when there is none, and
 * undefined when the page has no record to tell by.
 */
export async function findSuspectedDuplicates(
  tables: Tables,
  name: string,
  baseUrl: string,
  reply: Reply,
): Promise<SuspectedDuplicates | null | undefined> {
  const others = (await tables.sources()).filter(
    (each) => each.name !== name && !each.removed && !each.isDraft,
  );
  if (others.length === 0) return null;
  const sample = await sampleOf(reply, baseUrl);
  if (sample.size === 0) return undefined;
  const stored = await tables.holdings({ identifiers: [...sample.keys()], root: null, live: true });
  const bySource = groupBy(stored, (holding) => holding.sourceId);
  for (const source of others) {
    const matches = await countMatches(tables, source, bySource.get(source.id) ?? [], sample);
    if (matches > sample.size / 2) return { name: source.name, matches, of: sample.size };
  }
  return null;
}
