import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { lidoReader } from '../../formats/lido/read.js';
import { decideRights } from '../../model/rights/decide.js';
import { escapeText } from '../../xml/escape.js';
import { claimIds } from '../../xml/ids.js';
import { readXml } from '../../xml/reader.js';
import { LIDO, MEDIA_TAKEDOWN, published, read } from '../formats/lido-records.js';
import { corpusFacts, corpusPath, schemaErrors } from '../support/shared.js';

const layout = {
  isRecord: (element) => lidoReader.matches(element),
  interrupts: () => false,
  treat: () => 'keep',
  detached: () => undefined,
  boundary: () => '(?!)',
};

async function recordsIn(file) {
  const records = [];
  for await (const events of readXml([readFileSync(corpusPath(file))], layout)) {
    for (const event of events)
      if (event.type === 'record') records.push(event.textOf(event.element));
  }
  return records;
}

const files = await Promise.all(
  corpusFacts()
    .filter(({ file }) => file.startsWith('lido/'))
    .map(async (facts) => ({ ...facts, originals: await recordsIn(facts.file) })),
);

function outcome(xml) {
  const { rights, content } = read(xml);
  const { refusal, record } = decideRights(rights, content.description.media, {});
  if (refusal) return 'no rights';
  return content.description.titles.length === 0 ? 'no title' : record.access;
}

describe.each(files)('$file', (facts) => {
  it('gives the expected count, identifier and title', () => {
    const { identifier, content } = read(facts.originals[0]);
    expect(facts.originals).toHaveLength(Number(facts.records));
    expect(identifier).toBe(facts.first_identifier);
    expect(content.description.titles[0]?.value ?? '').toBe(facts.first_title);
  });

  it('is refused for its rights only if its resources have no rights URI', () => {
    const refused = facts.originals.map((xml) => outcome(xml) === 'no rights');
    expect(new Set(refused)).toEqual(new Set([!facts.lido_rights_uris.includes('rightsResource')]));
  });

  it('is described the same after being written', () => {
    for (const xml of facts.originals) {
      const { body, lido } = published(xml);
      expect(published(lido).body.content).toEqual(body.content);
    }
  });

  it('shows no address after a takedown of its media', () => {
    for (const xml of facts.originals) {
      const { lido, withheld } = published(xml, [MEDIA_TAKEDOWN]);
      expect(withheld.filter((url) => lido.includes(escapeText(url)))).toEqual([]);
      expect(lido).not.toMatch(/<lido:linkResource[^>]*(?<!\/)>/);
    }
  });
});

it('accounts for all 576 records', () => {
  const counts = {};
  for (const key of files.flatMap(({ originals }) => originals.map(outcome)))
    counts[key] = (counts[key] ?? 0) + 1;
  expect(counts).toEqual({ OPEN: 37, METADATA_ONLY: 495, 'no rights': 43, 'no title': 1 });
});

it.each([
  ['as published', []],
  ['with all media gated', [MEDIA_TAKEDOWN]],
])('keeps valid records valid %s', (_name, rulings) => {
  const valid = files.filter((facts) => facts.passes_validate === 'yes');
  const used = new Set();
  const written = valid.flatMap(({ originals }) =>
    originals.map((xml) => claimIds(published(xml, rulings).lido, used)),
  );
  expect(written.length).toBeGreaterThan(500);
  expect(schemaErrors(`<lidoWrap xmlns="${LIDO}">${written.join('\n')}</lidoWrap>`)).toEqual([]);
});
