import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { newStore } from '../support/own-stores.js';
import { corpusFacts, corpusPath, firstTitleOf } from '../support/shared.js';

const UNREAD = /arxiv-(getrecord|listrecords)\.xml$|doaj-|ncar-/;
const isUnread = ({ file }) => UNREAD.test(file) && !file.startsWith('oai_dc/');
const bytesOf = (file) => readFileSync(corpusPath(file));
const hasMetadata = ({ file, records }) =>
  records > 0 && !bytesOf(file).includes('<ListIdentifiers');
/** A title made from MARC loses the mark that led to the next subfield. */
const collapse = (text) => text?.replace(/\s+/g, ' ').replace(/ \/$/, '');

/** All that the gate may refuse, LIDO's rights aside. */
const REFUSED = {
  'ddi25/prefixed.xml': 'missing-identifier',
  'ead/stanford-a0011.xml': 'internal',
  'ead/stanford-m0198.xml': 'internal',
  'lido/ddb-qa-rightsstatements-nkc.xml': 'missing-title',
  'lido/finna-vufind-test.xml': 'missing-title',
  'oai-responses/kuha-fsd-missing-metadata.xml': 'missing-metadata',
};

describe('a corpus file in a format that we read', () => {
  // MARC's titles lose their closing punctuation, so it has a test of its own.
  const files = corpusFacts().filter(
    (facts) => facts.kind !== 'marcxml' && !isUnread(facts) && hasMetadata(facts),
  );

  it.each(files)('gives its facts, and nothing new the second time: $file', async (facts) => {
    const store = await newStore();
    const summary = await store.load(bytesOf(facts.file));
    const records = await store.records();
    const internal = summary.warnings.some((line) => /internal/.test(line));
    const components = records.filter(({ parentId }) => parentId).length;
    expect(summary.received - components).toBe(Number(facts.records));
    if (!internal) expect(components).toBe(Number(facts.ead_components));
    expect(summary.deleted).toBe(Number(facts.deleted));
    const causes = Object.keys(summary.causes).filter(
      (cause) => facts.kind !== 'lido' || cause !== 'rights',
    );
    expect(causes).toEqual([REFUSED[facts.file] ?? []].flat());

    const titles = [...records, ...(await store.quarantine())].map(({ title }) => collapse(title));
    if (facts.first_title && summary.causes.internal === undefined)
      expect(titles).toContain(collapse(firstTitleOf(facts)));

    expect(await store.load(bytesOf(facts.file))).toMatchObject({ created: 0, updated: 0 });
    expect(await store.records()).toEqual(records);
  });
});

describe('any other corpus file', () => {
  const UNDECLARED_XLINK = 'mods/tennessee-provenance.xml';
  const files = corpusFacts().filter(
    (facts) => facts.file !== UNDECLARED_XLINK && (isUnread(facts) || !hasMetadata(facts)),
  );

  it('is read whole if it only fails to declare xlink', async () => {
    const store = await newStore();
    expect(await store.load(bytesOf(UNDECLARED_XLINK))).toMatchObject({ received: 1, created: 1 });
  });

  it.each(files)('gets a message that names the cause: $file', async (facts) => {
    const store = await newStore();
    const { status, warnings, created } = await store.load(bytesOf(facts.file));
    const named = {
      mods: /the namespace prefix ".*" is not declared/,
    }[facts.kind];
    if (facts.oai_error === 'noRecordsMatch') expect(status).toBe('complete');
    else if (created > 0)
      expect([facts.well_formed, warnings[0]]).toEqual(['no', expect.stringMatching(/line \d+/)]);
    else {
      const cause = /OAI-PMH error \w+|a format that is not read|a response to \w+|ListIdentifiers/;
      expect(warnings.join('\n')).toMatch(named ?? (facts.oai_error || cause));
      expect(status).not.toBe('complete');
    }
  });
});
