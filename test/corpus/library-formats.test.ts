import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { newStore } from '../support/own-stores.js';
import { corpusFacts, corpusPath, schemaErrors } from '../support/shared.js';

const MORE = corpusPath('../corpus-more');

/** Values of the `format` column in `expected.tsv`. */
const FORMATS = ['qdc', 'dim', 'xoai', 'openaire', 'mods', 'mets', 'edm', 'ese'];

/** What each ill-formed file gives. */
const ILL_FORMED = {
  // Its only fault is a bare ampersand, which is mended.
  'dspace/dim-all-fields.xml': { received: 1, created: 1 },
  'qdc/south-carolina.xml': { received: 1, causes: { 'ill-formed': 1 } },
};

const STAFF_TEXT = /Submitted by|Made available in DSpace|license\.txt|\.pdf\.txt/;

const asResponse = (documents) =>
  `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><responseDate>2024-01-01T00:00:00Z</responseDate><request>https://example.org/oai</request><ListRecords>${documents
    .map(
      (xml) =>
        `<record><header><identifier>oai:example.org:1</identifier><datestamp>2024-01-01</datestamp></header><metadata>${xml}</metadata></record>`,
    )
    .join('')}</ListRecords></OAI-PMH>`;

describe.each(FORMATS)('a real file of %s', (format) => {
  const files = corpusFacts(MORE).filter((facts) => facts.format === format);

  it.each(files)('gives its records and titles, and valid oai_dc: $file', async (facts) => {
    const store = await newStore();
    // With an open default, an address that is wrongly a medium would show.
    const settings = { defaultRights: 'http://creativecommons.org/licenses/by/4.0/' };
    const summary = await store.load(readFileSync(`${MORE}/${facts.file}`), { settings });
    if (facts.well_formed === 'no') {
      expect(summary).toMatchObject(ILL_FORMED[facts.file]);
      return;
    }
    expect(summary).toMatchObject({
      received: Number(facts.records),
      deleted: Number(facts.deleted),
    });
    const records = await store.records({ deleted: 'EXCLUDE' });
    expect(records).toHaveLength(Math.min(Number(facts.titled), Number(facts.distinct_ids)));
    if (facts.first_identifier === '') {
      expect(summary.causes).toEqual({ 'missing-identifier': Number(facts.records) });
      expect((await store.quarantine()).map(({ title }) => title)).toContain(facts.first_title);
      return;
    }
    if (facts.titled === '0') {
      const untitled = { identifier: facts.first_identifier, faults: [{ cause: 'missing-title' }] };
      expect(await store.quarantine()).toMatchObject([untitled]);
      return;
    }
    const first = records.find((each) => each.sourceIdentifier === facts.first_identifier);
    expect(first.title).toBe(facts.first_title);
    const documents = await Promise.all(records.map(({ id }) => store.xml(id, 'oai_dc')));
    expect(schemaErrors(asResponse(documents))).toEqual([]);
    expect(JSON.stringify(records)).not.toMatch(STAFF_TEXT);
  });
});
