import { describe, localIdentifiers, type Content } from '../model/content.js';
import type { Description } from '../model/description.js';
import { distinct, isDefined } from '../model/lists.js';
import { qualifiedName } from '../model/values/names.js';

/** `address` has the identifiers that are addresses, whose words say little about the record. */
export const TEXT_FIELDS = [
  'title',
  'creator',
  'subject',
  'abstract',
  'identifier',
  'contributor',
  'publisher',
  'place',
  'type',
  'address',
] as const;
export type TextField = (typeof TEXT_FIELDS)[number];

/** A DOI names one work however it is spelt, so it is an identifier proper. */
const ADDRESS = /^(?:[a-z]+:\/\/|www\.|oai:|urn:)(?!.*\b10\.\d{4,9}\/)/i;
const VOCABULARY_TERM = /^(?:https?:\/\/|info:)\S*[/#]([^\s/#]+)\/?$/;

/** Of `info:eu-repo/semantics/doctoralThesis`, only `doctoral Thesis` tells the type. */
function typeInWords({ value }: { value: string }): string {
  return VOCABULARY_TERM.exec(value)?.[1]?.replace(/(?<=[a-z])[A-Z]/g, ' $&') ?? value;
}

/** The values that are searched, as written, from a published record's content. */
export function searchedTexts(
  content: Content,
  sourceIdentifier: string | undefined,
  description: Description = describe(content),
): Record<TextField, string[]> {
  const values = (items: { value: string }[]): string[] => items.map(({ value }) => value);
  const given = [...values(description.identifiers), ...localIdentifiers(content)];
  const identifier: string[] = [];
  const address: string[] = [];
  for (const value of distinct([...given, sourceIdentifier].filter(isDefined))) {
    (ADDRESS.test(value) ? address : identifier).push(value);
  }
  const publisher = values(description.publishers);
  const { dataProvider } = description;
  if (dataProvider && !publisher.includes(dataProvider)) publisher.push(dataProvider);
  return {
    title: values(description.titles),
    creator: description.creators.map(qualifiedName),
    subject: values(description.subjects),
    abstract: values(description.abstracts),
    identifier,
    contributor: description.contributors.map(qualifiedName),
    publisher,
    place: values(description.places),
    type: description.types.map(typeInWords),
    address,
  };
}
