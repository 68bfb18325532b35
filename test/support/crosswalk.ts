import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { description } from '../../model/description.js';
import { readStudyDocument } from '../../formats/docstore/document.js';
import { parseXml } from '../../xml/reader.js';
import { children, rawText } from '../../xml/tree.js';

/** The content of a line of the DocStore fixture, counted from 1. */
export function fixtureStudy(line) {
  const file = `${import.meta.dirname}/../fixtures/docstore/docstore-studies.jsonl`;
  const json = JSON.parse(readFileSync(file, 'utf8').split('\n')[line - 1]);
  return { kind: 'study', study: readStudyDocument(json).study };
}

export const written = (writer, content, statement?) =>
  writer.write({ content, statement, withheld: [] });

/** Each innermost element as `path[attributes] text`, in order. */
export function outline(xml) {
  const walk = (element, above) => {
    const attributes = Object.entries(element.attributes).map(
      ([name, value]) => `[${name}=${value}]`,
    );
    const path = above + element.local + attributes.join('');
    const inner = children(element);
    if (inner.length === 0) return [`${path} ${rawText(element)}`];
    return inner.flatMap((child) => walk(child, `${path}/`));
  };
  return children(parseXml(xml)).flatMap((child) => walk(child, ''));
}

const AWKWARD = [
  '<',
  '&',
  '&amp;',
  ']]>',
  '"',
  '\r',
  '\n',
  ' ',
  '\v',
  '\0',
  '\uD800',
  '\uFFFF',
  '😀',
];
const URI_PIECES = ['http://', '%', '#', '[', ':', '/', '@', '?', 'é', 'a'];

export const anyText = fc.oneof(
  fc.string({ unit: 'binary', minLength: 1 }),
  fc.string({ unit: fc.constantFrom(...AWKWARD, ...URI_PIECES), minLength: 1, maxLength: 6 }),
);

const maybe = (...likely) =>
  fc.option(likely.length > 0 ? fc.oneof(fc.constantFrom(...likely), anyText) : anyText, {
    nil: undefined,
  });

const items = (more = {}) =>
  fc.array(
    fc.record({ value: anyText, language: maybe('en', 'en_US', 'Deutsch (alt)'), ...more }),
    { maxLength: 3 },
  );

const agents = items({
  role: maybe('Editor', 'Translator'),
  affiliation: maybe(),
  uri: maybe('https://orcid.org/', 'https://ror.org/0example'),
});

/** A dataset with a DOI and a year, and anything at all everywhere else. */
export const anyDataset = fc
  .record({
    titles: items({ type: maybe('Subtitle', 'Other') }),
    creators: agents,
    contributors: agents,
    subjects: items({ scheme: maybe(), schemeUri: maybe() }),
    abstracts: items({ type: maybe('Methods', 'TechnicalInfo') }),
    publishers: items(),
    dates: items({ type: maybe('Issued', 'Withdrawn') }),
    places: items(),
    types: items(),
    formats: items({ isExtent: fc.constantFrom(true, undefined) }),
    languages: fc.array(anyText, { maxLength: 2 }),
    identifiers: items({ type: maybe('URL') }),
    relations: items({ type: maybe('Cites', 'HasVersion'), identifierType: maybe('DOI', 'IGSN') }),
    rightsNotes: items({ uri: maybe() }),
    resourceTypeGeneral: maybe('Preprint'),
    version: maybe(),
  })
  .map(({ resourceTypeGeneral, version, ...known }) => ({
    kind: 'dataset',
    resourceTypeGeneral,
    version,
    description: description({
      ...known,
      identifiers: [{ value: '10.5072/any', type: 'DOI' }, ...known.identifiers],
      dates: [{ value: '2020', type: 'PublicationYear' }, ...known.dates],
    }),
  }));
