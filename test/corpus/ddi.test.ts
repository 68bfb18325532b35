import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dataciteWriter } from '../../formats/datacite/write.js';
import { codebookWriter } from '../../formats/ddi/codebook-writer.js';
import { titleOf } from '../../model/content.js';
import { study } from '../../model/study.js';
import { claimIds } from '../../xml/ids.js';
import { anyText, fixtureStudy, written } from '../support/crosswalk.js';
import { anyStudy, codebookOf, readDdi, renderings } from '../support/ddi.js';
import { corpusFacts, corpusPath, schemaErrors } from '../support/shared.js';

const files = corpusFacts().filter(({ kind }) => kind.startsWith('ddi'));
const readFile = (file) => readDdi(readFileSync(corpusPath(file)));

/** Its study has an empty `IDNo`, so the number of its documentation is the key. */
const OTHER_KEYS = { 'ddi25/dataverse-xoai-example.xml': 'PEF4194' };

/** The studies as one ListRecords page, since the validator is slow to start. */
function page(studies, write = codebookOf) {
  const used = new Set<string>();
  const header = '<header><identifier>a:b</identifier><datestamp>2024-01-01</datestamp></header>';
  const records = studies.map(
    (each) => `<record>${header}<metadata>${claimIds(write(each), used)}</metadata></record>`,
  );
  return `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><responseDate>2024-01-01T00:00:00Z</responseDate><request>https://example.org/oai</request><ListRecords>${records.join('\n')}</ListRecords></OAI-PMH>`;
}

test.each(files)('$file gives its records, title and identifier', async (facts) => {
  const readings = await readFile(facts.file);
  expect(readings).toHaveLength(facts.records - facts.deleted);
  if (facts.first_title) expect(titleOf(readings[0].content)).toBe(facts.first_title);
  if (facts.root_element.endsWith('OAI-PMH')) return;
  expect(readings[0].identifier ?? '').toBe(OTHER_KEYS[facts.file] ?? facts.first_identifier);
});

test.each(files.filter(({ records, deleted }) => records !== deleted))(
  '$file has the same bytes when it is harvested again, from its original or from us',
  async ({ file }) => {
    for (const { study: found, kept } of await readFile(file)) {
      expect((await readDdi(kept))[0].study).toEqual(found);
      const [again] = await readDdi(codebookOf(found));
      expect(renderings(again.study)).toEqual(renderings(found));
    }
  },
);

test('every study of the corpus and of the DocStore fixture is valid as oai_ddi25', async () => {
  const readings = (await Promise.all(files.map(({ file }) => readFile(file)))).flat();
  const stored = Array.from({ length: 12 }, (_, line) => fixtureStudy(line + 1));
  expect(readings.length).toBeGreaterThan(40);
  expect(schemaErrors(page([...readings, ...stored].map((each) => each.study)))).toEqual([]);
});

test('any study at all is valid as oai_ddi25', () => {
  expect(schemaErrors(page(fc.sample(anyStudy(anyText), 100)))).toEqual([]);
});

test('every study is valid with its supplement and a licence, also as oai_datacite', async () => {
  const readings = (await Promise.all(files.map(({ file }) => readFile(file)))).flat();
  const invented = fc.sample(anyStudy(anyText), 100).map((any) => {
    const items = any.collectionPeriods.map((item) => ({
      ...item,
      required: item.event,
      uri: item.value,
    }));
    const fields = [
      'subtitles',
      'alternativeTitles',
      'timePeriods',
      'specialPermissions',
      'accessNotes',
    ];
    return { study: any, supplement: Object.fromEntries(fields.map((field) => [field, items])) };
  });
  // Kernel 3 demands a DOI and a year.
  const citable = {
    identifiers: [{ value: '10.5072/a', agency: 'DOI' }],
    publicationYears: [{ value: '2020' }],
  };
  const contents = [...readings.map(({ content }) => content), ...invented].map((each) => ({
    ...each,
    kind: 'study',
    study: { ...each.study, ...citable },
  }));
  for (const writer of [codebookWriter, dataciteWriter]) {
    const write = (content) =>
      written(writer, content, 'http://creativecommons.org/licenses/by/4.0/');
    expect(schemaErrors(page(contents, write))).toEqual([]);
  }
});

test('every code that is written as an ID is one that libxml2 accepts', () => {
  const letters = Array.from({ length: 0x10100 }, (_, code) => String.fromCodePoint(code));
  const keywords = letters
    .flatMap((letter) => [`${letter}_`, `_${letter}_`])
    .map((value) => ({ value, description: 'k' }));
  expect(schemaErrors(codebookOf(study({ keywords })))).toEqual([]);
});
