import { createReadStream, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { dataciteReader } from '../../formats/datacite/read.js';
import { dataciteWriter } from '../../formats/datacite/write.js';
import { dublinCoreReader } from '../../formats/dc/read.js';
import { dublinCoreWriter } from '../../formats/dc/write.js';
import { titleOf } from '../../model/content.js';
import { openaireIdentifier } from '../../model/openaire.js';
import { parseXml, readXml } from '../../xml/reader.js';
import { children, text } from '../../xml/tree.js';
import { anyDataset, fixtureStudy, written } from '../support/crosswalk.js';
import { corpusFacts, corpusPath, schemaErrors } from '../support/shared.js';

const readerOf = (element) =>
  [dublinCoreReader, dataciteReader].find((each) => each.matches(element));

const layout = {
  isRecord: (element) =>
    element.parent?.local !== 'about' &&
    element.parent?.local !== 'setDescription' &&
    readerOf(element) !== undefined,
  interrupts: () => false,
  treat: () => 'keep',
  detached: () => undefined,
  boundary: () => '(?!)',
};

async function recordsOf(file) {
  const records = [];
  for await (const events of readXml(createReadStream(corpusPath(file)), layout)) {
    for (const { type, element: root } of events) {
      if (type === 'record') records.push({ root, ...readerOf(root).read(root, {}) });
    }
  }
  return records;
}

const holdsDublinCore = ({ file }) =>
  /<(\w+:)?dc[\s>]/.test(readFileSync(corpusPath(file), 'latin1'));

const facts = corpusFacts().filter(
  (row) =>
    row.well_formed === 'yes' &&
    Number(row.records) > 0 &&
    (['oai_dc', 'datacite'].includes(row.kind) ||
      (row.kind === 'oai-responses' && holdsDublinCore(row))),
);
const files = await Promise.all(
  facts.map(async (row) => ({ ...row, read: await recordsOf(row.file) })),
);
const all = files.flatMap((file) => file.read);

/** One response around many renderings, so that one call validates them all. */
function errorsOf(writer, contents) {
  const header = '<header><identifier>a:b</identifier><datestamp>2020-01-01</datestamp></header>';
  const records = contents.map(
    (content) => `<record>${header}<metadata>${written(writer, content)}</metadata></record>`,
  );
  return schemaErrors(`<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">
    <responseDate>2020-01-01T00:00:00Z</responseDate><request>http://example.org/oai</request>
    <ListRecords>${records.join('\n')}</ListRecords></OAI-PMH>`);
}

describe('real Dublin Core and DataCite', () => {
  it.each(files)('$file gives its records and its first title', (file) => {
    expect(file.read).toHaveLength(Number(file.records) - Number(file.deleted));
    if (file.first_title) expect(titleOf(file.read[0].content)).toBe(file.first_title);
  });

  it('loses no value of the fifteen elements between oai_dc in and oai_dc out', () => {
    const values = (root) =>
      children(root)
        .filter((each) => each.namespace === 'http://purl.org/dc/elements/1.1/' && text(each))
        .map((each) => `${each.local} ${text(each)}`);
    const resources = all.filter(({ content }) => content.kind === 'resource');
    expect(resources.length).toBeGreaterThan(400);
    const lost = resources.flatMap(({ root, content }) => {
      const served = new Set(values(parseXml(written(dublinCoreWriter, content))));
      return values(root).filter((value) => !served.has(value));
    });
    expect(lost).toEqual([]);
  });
});

describe('the official schemas', () => {
  const contents = [
    ...all.map(({ content }) => content),
    ...[1, 2, 4, 5, 6, 7, 8, 11, 12].map(fixtureStudy),
    ...fc.sample(anyDataset, 500),
  ];
  const offered = contents.filter((content) => dataciteWriter.offers({ content, withheld: [] }));
  const hasDoi = (content) => openaireIdentifier(content).type === 'DOI';

  it('accept every oai_dc rendering', () => {
    expect(errorsOf(dublinCoreWriter, contents)).toEqual([]);
  });

  it('accept every oai_datacite rendering that has a DOI', () => {
    expect(errorsOf(dataciteWriter, offered.filter(hasDoi))).toEqual([]);
  });

  it('object to nothing but the identifier in the others', () => {
    const errors = errorsOf(
      dataciteWriter,
      offered.filter((content) => !hasDoi(content)),
    );
    expect(errors).not.toEqual([]);
    expect(errors.filter((error) => !error.includes("kernel-3}identifier'"))).toEqual([]);
  });

  it('object to nothing but the year in a record that has no date at all', () => {
    expect(errorsOf(dataciteWriter, [fixtureStudy(9)])).toEqual([
      expect.stringMatching(/Missing child.*publicationYear/),
    ]);
  });
});
