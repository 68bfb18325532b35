import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { registerRunMetrics } from '../../app/scheduler/metrics.js';
import { reprocess } from '../../curation/reprocess.js';
import { createRegistry } from '../../telemetry/registry.js';
import { artefact, CC_BY } from '../curation/support.js';
import { serve } from '../graphql/support.js';
import { newStore, OWN_STORES } from '../support/own-stores.js';
import { component, dc, deleted, findingAid, record, response } from '../support/records.js';

// Two stores get the same public runs, and one gets a draft's too. The public must not be able to
// tell them apart. The draft shares base URLs, identifiers and provenance with the public sources.

const URLS = ['a', 'b', 'c'].map((name) => `https://${name}.example.org/oai`);
const anyId = fc.constantFrom('1', '2', '3');

const anyRecord = fc.record({
  id: anyId,
  kind: fc.constantFrom('dc', 'dc', 'lido', 'aid', 'deleted', 'untitled'),
  via: fc.array(fc.tuple(fc.constantFrom(...URLS), anyId), { maxLength: 2 }),
});

const runOf = (source) =>
  fc.record({
    source,
    url: fc.constantFrom(...URLS),
    records: fc.uniqueArray(anyRecord, { selector: ({ id }) => id, minLength: 1 }),
    full: fc.boolean(),
  });

const anyHistory = fc
  .array(fc.tuple(runOf(fc.constant('quagga')), runOf(fc.constantFrom('north', 'south'))), {
    minLength: 2,
    maxLength: 3,
  })
  .map((pairs) => pairs.flat());

function xmlOf({ id, kind, via }, word, datestamp) {
  if (kind === 'deleted') return deleted(id, datestamp);
  const title = `${word} ${id}`;
  const metadata = {
    dc: dc({ title, subject: word, type: 'Image', language: word === 'quagga' ? 'zu' : 'en' }),
    lido: artefact(id, CC_BY, { title, image: `https://media.example.org/${word}.jpg` }),
    aid: findingAid(id, title, component(`${word} box`, component(`${word} file`))),
    untitled: dc({ subject: word }),
  }[kind];
  return record(id, metadata, { via, datestamp }).replace(
    '</header>',
    `<setSpec>${word}</setSpec></header>`,
  );
}

const QUERY = `{
  sources { name label baseUrl recordCount }
  sets { spec }
  records(first: 200, filter: { deleted: INCLUDE }) {
    totalCount
    subjects: facet(by: SUBJECT) { values { value count } }
    sources: facet(by: SOURCE) { values { value count } }
    nodes { identifier datestamp deleted title sourceName formats { prefix } provenance { baseUrl } }
  }
  found: records(filter: { text: "quagga" }) { totalCount }
  misspelt: records(filter: { text: "quaga" }) { suggestion }
  recordBySource(sourceName: "quagga", sourceIdentifier: "1") { identifier }
}`;

const PATHS = [
  ...['Identify', 'ListSets', 'ListMetadataFormats'].map((verb) => `v0/oai?verb=${verb}`),
  ...['oai_dc', 'lido', 'ead', 'edm'].map(
    (prefix) => `v0/oai?verb=ListRecords&metadataPrefix=${prefix}`,
  ),
  'sitemap.xml',
  'sitemap-1.xml',
];

/** Records with one datestamp come in the store's own order, so each answer is sorted. */
async function publicOutput(store, ids) {
  const server = await serve(store.reader);
  const texts = [];
  for (const path of [...PATHS, ...ids.map((id) => `records/${id}`)]) {
    const answer = await fetch(`${server.origin}/${path}`);
    const text = path.startsWith('records/') ? String(answer.status) : await answer.text();
    texts.push(
      text
        .replaceAll(server.origin, '')
        .split(/<\/?(?:record|url)>/)
        .sort(),
    );
    if (!answer.bodyUsed) await answer.body.cancel();
  }
  const data = await server.data(QUERY);
  data.records.nodes.sort((a, b) => a.identifier.localeCompare(b.identifier));
  const registry = createRegistry();
  registerRunMetrics(store.writer, registry);
  const metrics = `${await server.metrics()}${await registry.metrics()}`
    .split('\n')
    .filter((line) => /^(?:records_|publishers_|sheaf_source_|sheaf_runs_)/.test(line));
  return { texts, data, metrics };
}

describe.each(OWN_STORES)('a draft in $name', (kind) => {
  it('shows in no public output, and changes none', async () => {
    const property = fc.asyncProperty(anyHistory, async (history) => {
      const [withDraft, without] = [await newStore(kind), await newStore(kind)];
      for (const [step, { source, url, records, full }] of history.entries()) {
        const input = response(
          records.map((each) => xmlOf(each, source, `2025-01-0${step + 1}`)),
          { url },
        );
        const isDraft = source === 'quagga';
        const now = Date.now();
        for (const store of isDraft ? [withDraft] : [withDraft, without]) {
          vi.setSystemTime(now);
          await store.load(input, {
            source,
            full,
            settings: { draft: isDraft, label: `The ${source}`, keepSets: true },
          });
        }
      }
      await reprocess(withDraft.writer, { source: 'quagga' });
      const held = await withDraft.writer.tables.holdings({
        sourceId: await withDraft.sourceId('quagga'),
      });
      const ids = held.slice(0, 3).map(({ recordId }) => recordId);
      const shown = await publicOutput(withDraft, ids);
      expect(JSON.stringify(shown)).not.toContain('quagga');
      expect(shown).toEqual(await publicOutput(without, ids));
    });
    await fc.assert(property, { numRuns: kind === OWN_STORES[0] ? 15 : 3, endOnFailure: true });
  });
});
