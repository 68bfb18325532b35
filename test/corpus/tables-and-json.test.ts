import { expect, it } from 'vitest';
import { newStore } from '../support/own-stores.js';
import { corpusFacts, corpusPath } from '../support/shared.js';

const FOLDER = corpusPath('../corpus-more');
const files = corpusFacts(FOLDER).filter(({ kind }) => ['csv', 'xlsx', 'json'].includes(kind));
const collapse = (text) => text?.replace(/[ \t\r\n]+/g, ' ');

it.each(files)(
  '$file gives its facts, with only its identifier and title mapped',
  async (facts) => {
    const selector = (name) => (facts.kind === 'json' ? `$.${name}` : name);
    const settings = {
      id: selector(facts.id_field),
      fields: { titles: [selector(facts.title_field)] },
      records: facts.records_path ? selector(facts.records_path) : undefined,
    };
    const store = await newStore();
    const load = () => store.loadFolder(`${FOLDER}/${facts.file}`, { settings });
    const summary = await load();
    const untitled = facts.records - facts.titled;
    expect(summary.received).toBe(Number(facts.records));
    const unidentified = facts.records - facts.distinct_ids;
    expect(summary.causes).toEqual({
      'missing-title': untitled || undefined,
      'missing-identifier': unidentified || undefined,
    });
    const records = await store.records();
    expect(records).toHaveLength(facts.distinct_ids - untitled);
    const first = records.find((record) => record.sourceIdentifier === facts.first_identifier);
    expect(collapse(first.title)).toBe(facts.first_title);
    expect(await load()).toMatchObject({ created: 0, updated: 0 });
  },
);
