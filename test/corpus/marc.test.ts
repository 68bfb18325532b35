import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { newStore } from '../support/own-stores.js';
import { corpusFacts, corpusPath, schemaErrors } from '../support/shared.js';

const MORE = corpusPath('../corpus-more');
const FILES = [
  ...corpusFacts(MORE)
    .filter(({ kind }) => kind === 'marc')
    .map((facts) => ({ ...facts, path: `${MORE}/${facts.file}` })),
  ...corpusFacts()
    .filter(({ kind }) => kind === 'marcxml')
    .map((facts) => ({ ...facts, path: corpusPath(facts.file) })),
];

/** The expected title is `$a` alone, with its closing punctuation. */
const startOf = (title) => title.normalize('NFC').replace(/[ /:;,.=]+$/, '');

const asResponse = (documents) =>
  `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><responseDate>2024-01-01T00:00:00Z</responseDate><request>https://example.org/oai</request><ListRecords>${documents
    .map(
      (xml) =>
        `<record><header><identifier>oai:example.org:1</identifier><datestamp>2024-01-01</datestamp></header><metadata>${xml}</metadata></record>`,
    )
    .join('')}</ListRecords></OAI-PMH>`;

describe('a real file of MARC 21', () => {
  it.each(FILES.filter((facts) => facts.well_formed === 'yes'))(
    'gives its records and titles, and valid oai_dc: $file',
    async (facts) => {
      const store = await newStore();
      const summary = await store.load(readFileSync(facts.path));
      expect(summary).toMatchObject({
        received: Number(facts.records),
        deleted: Number(facts.deleted),
      });
      const titled = Number(facts.titled ?? (facts.first_title ? facts.records : 0));
      const untitled = Number(facts.records) - Number(facts.deleted) - titled;
      expect(summary.causes).toEqual(untitled > 0 ? { 'missing-title': untitled } : {});
      if (titled === 0) return;

      const records = await store.records({ deleted: 'EXCLUDE' });
      expect(records).toHaveLength(
        Number(facts.distinct_ids ?? facts.records) - Number(facts.deleted),
      );
      const { title } = records.find((each) => each.sourceIdentifier === facts.first_identifier);
      expect(title.slice(0, startOf(facts.first_title).length)).toBe(startOf(facts.first_title));
      const documents = await Promise.all(records.map(({ id }) => store.xml(id, 'oai_dc')));
      expect(schemaErrors(asResponse(documents))).toEqual([]);
    },
  );

  it('gives the same as MARCXML and as ISO 2709', async () => {
    const store = await newStore();
    await store.load(readFileSync(`${MORE}/marc/traject-30.xml`));
    const before = await store.records();
    await store.load(readFileSync(`${MORE}/marc/traject-30-utf8.mrc`));
    expect(await store.records()).toEqual(before);
  });

  it('waits, readable, if its leader names the wrong character set', async () => {
    const store = await newStore();
    await store.load(readFileSync(`${MORE}/marc/leader-says-utf8.mrc`));
    const [{ faults, raw }] = await store.quarantine();
    expect(faults[0].message).toMatch(/leader says UTF-8/);
    expect(raw.normalize('NFC')).toContain('théâtre');
  });
});
