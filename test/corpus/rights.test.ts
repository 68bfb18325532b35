import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { CC0, curatedStore } from '../curation/support.js';
import { parseXml } from '../support/harvester.js';
import { corpusFacts, corpusPath } from '../support/shared.js';

const FILES = corpusFacts().filter(({ file }) => file.startsWith('lido/'));

const OPEN =
  /^https?:\/\/(creativecommons\.org\/(licenses|publicdomain)\/|rightsstatements\.org\/\w+\/(NoC-US|NKC)\/)/;
const RESERVED =
  /^https?:\/\/(rightsstatements\.org\/|www\.europeana\.eu\/rights\/rr-|www\.deutsche-digitale-bibliothek\.de\/.*lizenzen\/rv-)/;

const named = (element, name) => element.descendants().filter((each) => each.name === name);

/** The tier that the statements in these elements give, or undefined. */
function tierIn(elements) {
  const types = elements.flatMap((each) => named(each, 'rightsType'));
  const values = types
    .flatMap((type) => [type, ...type.descendants()])
    .flatMap(({ text, children, attributes }) => [
      children.length > 0 ? '' : text.trim(),
      attributes['rdf:about'] ?? '',
    ]);
  if (values.some((value) => RESERVED.test(value) && !OPEN.test(value))) return 'METADATA_ONLY';
  return values.some((value) => OPEN.test(value)) ? 'OPEN' : undefined;
}

/** The table of docs/reference/rights.md, on the XML as another parser reads it. */
function expected(lido) {
  const sets = named(lido, 'resourceSet');
  const linking = sets.filter((set) => named(set, 'linkResource').some(({ text }) => text.trim()));
  const tiers = linking.map((set) => tierIn(named(set, 'rightsResource')));
  if (tiers.includes(undefined)) return 'rights';
  const tier = tiers.includes('OPEN')
    ? 'OPEN'
    : (tiers[0] ?? tierIn(sets) ?? (tierIn([lido]) && 'METADATA_ONLY'));
  if (!tier) return 'rights';
  return named(lido, 'titleSet').some(({ text }) => text.trim()) ? tier : 'missing-title';
}

function lidoIn(file) {
  const root = parseXml(readFileSync(corpusPath(file), 'utf8'));
  return root.name === 'lido' ? [root] : named(root, 'lido');
}

it.each(FILES)(
  '$file follows the rights table, and a default releases only what waited for one',
  async ({ file }) => {
    const store = await curatedStore();
    await store.load(readFileSync(corpusPath(file)));
    const [records, entries] = [await store.records(), await store.quarantine()];
    const outcomes = [
      ...records.map(({ body }) => body.tier.access),
      ...entries.map(({ faults }) => faults.at(-1).cause),
    ];
    expect(outcomes.sort()).toEqual(lidoIn(file).map(expected).sort());

    const waiting = entries
      .filter(({ faults }) => faults[0].cause === 'rights')
      .map(({ identifier }) => identifier);
    expect(await store.restampedBy(() => store.reprocess({ defaultRights: CC0 }))).toEqual(
      waiting.sort(),
    );
    const tiers = await store.tiers();
    for (const identifier of waiting) expect(tiers[identifier]).toMatch(/^OPEN /);
    expect(await store.quarantine()).toHaveLength(entries.length - waiting.length);
  },
);
