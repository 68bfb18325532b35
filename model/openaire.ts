import type { Content } from './content.js';
import type { Identifier } from './description.js';

/** The identifier types that OpenAIRE accepts, in order of preference. Case matters. */
export const OPENAIRE_IDENTIFIER_TYPES: readonly string[] = [
  'DOI',
  'ARK',
  'Handle',
  'PURL',
  'URN',
  'URL',
];

const DOI = /^(?:doi:\s*|https?:\/\/(?:dx\.|www\.)?doi\.org\/)?(10\.\d{4,9}(?:\.\d+)*\/\S+)$/i;

/** `10.x/y`, from a DOI written bare, with `doi:` or as a link. */
export function bareDoi(value: string): string | undefined {
  return DOI.exec(value.trim())?.[1];
}

function typedIdentifiers(content: Content): Partial<Identifier>[] {
  if (content.kind === 'dataset') return content.description.identifiers;
  if (content.kind !== 'study') return [];
  return content.study.identifiers.map(({ value, agency }) => ({ value, type: agency }));
}

/**
 * Members of `openaire_data`, which alone are offered as `oai_datacite`. The type decides even
 * with no value, because that is all that a DocStore can select by.
 */
export function isOpenaireData(content: Content): boolean {
  return typedIdentifiers(content).some(({ type = '' }) =>
    OPENAIRE_IDENTIFIER_TYPES.includes(type),
  );
}

export function openaireIdentifier(content: Content): Required<Identifier> | undefined {
  const identifiers = typedIdentifiers(content);
  for (const type of OPENAIRE_IDENTIFIER_TYPES) {
    const value = identifiers.find((item) => item.type === type && item.value)?.value;
    if (value) return { type, value: (type === 'DOI' && bareDoi(value)) || value };
  }
  return undefined;
}

/** Adds the DOI of a study that gives it under another agency, such as `DataCite` or `da|ra`. */
export function recogniseDoi(content: Content): Content {
  if (content.kind !== 'study' || openaireIdentifier(content)?.type === 'DOI') return content;
  const { identifiers } = content.study;
  for (const { value = '', language } of identifiers) {
    const doi = bareDoi(value);
    if (!doi) continue;
    const added = [...identifiers, { value: doi, language, agency: 'DOI' }];
    return { ...content, study: { ...content.study, identifiers: added } };
  }
  return content;
}
