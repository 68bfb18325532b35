import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { parseText } from '../../search/text.js';
import { openReadStore } from '../../store/open.js';
import { corpusFacts, FEEDS } from '../support/shared.js';
import { runSheaf, tempFolder } from '../support/sheaf.js';
import { KNOWN_ITEMS } from './known-items.js';

const share = (items, isRight) => items.filter(isRight).length / items.length;

describe('the records of real repositories', () => {
  const facts = corpusFacts(FEEDS);
  let cwd;
  let records;
  let byIdentifier;

  beforeAll(async () => {
    cwd = tempFolder();
    const servers = readdirSync(FEEDS, { withFileTypes: true }).filter((each) =>
      each.isDirectory(),
    );
    const folders = servers.map(({ name }) => join(FEEDS, name));
    await runSheaf(['import', ...folders, '--source', 'feeds'], { cwd });
    const { stdout } = await runSheaf(['export', '--format', 'jsonl'], { cwd });
    records = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    byIdentifier = new Map(records.map((record) => [record.sourceIdentifier, record]));
  });

  it('are among the first five hits of what a reader would type', async () => {
    const store = await openReadStore(join(cwd, 'sheaf.db'));
    onTestFinished(() => store.close());
    const missed = [];
    for (const [text, identifier] of KNOWN_ITEMS) {
      expect(byIdentifier.has(identifier), identifier).toBe(true);
      const filter = { deleted: 'EXCLUDE', text: parseText(text) };
      const { page } = await store.search({
        filter,
        page: { sort: 'relevance', limit: 5 },
        groups: [],
      });
      const found = page.entries.map(({ record }) => record.sourceIdentifier);
      if (!found.includes(identifier)) missed.push(text);
    }
    expect(KNOWN_ITEMS.length - missed.length, missed.join('; ')).toBeGreaterThanOrEqual(27);
  });

  it('have the expected year', () => {
    const known = facts.filter((row) => row.year);
    const isRight = (row) => byIdentifier.get(row.identifier)?.year === Number(row.year);
    expect(share(known, isRight)).toBeGreaterThanOrEqual(0.995);
  });

  it('have a resource type when they state a type', () => {
    const typed = records.filter(({ types }) => types.length > 0);
    const isKnown = ({ resourceType }) => resourceType && resourceType !== 'Other';
    expect(share(typed, isKnown)).toBeGreaterThanOrEqual(0.9);
  });

  it('have the expected landing page', () => {
    const known = facts.filter((row) => row.landing_page);
    const isRight = (row) => byIdentifier.get(row.identifier)?.landingPage === row.landing_page;
    expect(share(known, isRight)).toBeGreaterThanOrEqual(0.995);
  });

  it('have a landing page when a web address or a DOI is among their identifiers', () => {
    const linked = records.filter(({ identifiers }) =>
      identifiers.some(({ value }) => /https?:\/\/|\b10\.\d{4,9}\//.test(value)),
    );
    expect(share(linked, ({ landingPage }) => landingPage)).toBeGreaterThanOrEqual(0.99);
  });
});
