import { describe, inLanguage, type Content } from '../../model/content.js';
import type { Agent, Description } from '../../model/description.js';
import { distinct, isDefined } from '../../model/lists.js';
import type { Body, PublicRecord } from '../../model/record.js';
import { accessTermOf } from '../../model/rights/access-terms.js';
import { resourceStatementOf } from '../../model/rights/tier.js';
import { dataProviderOf } from '../../model/values/data-provider.js';
import { landingPageOf } from '../../model/values/landing-page.js';
import { languageCodesOf } from '../../model/values/languages.js';
import { qualifiedName } from '../../model/values/names.js';
import {
  persistentIdentifier,
  resolverAddress,
} from '../../model/values/persistent-identifiers.js';
import { resourceTypeOf } from '../../model/values/resource-type.js';
import { thumbnailOf } from '../../model/values/thumbnail.js';
import { yearOf } from '../../model/values/year.js';

/** Google reports a longer description as an error. */
const LONGEST_DESCRIPTION = 5000;

/** By DataCite's general type. */
const TYPES: Partial<Record<string, string>> = {
  Audiovisual: 'VideoObject',
  Book: 'Book',
  BookChapter: 'Chapter',
  Collection: 'Collection',
  ConferencePaper: 'ScholarlyArticle',
  ConferenceProceeding: 'Book',
  DataPaper: 'ScholarlyArticle',
  Dataset: 'Dataset',
  Dissertation: 'Thesis',
  Image: 'ImageObject',
  Journal: 'Periodical',
  JournalArticle: 'ScholarlyArticle',
  Preprint: 'ScholarlyArticle',
  Report: 'Report',
  Software: 'SoftwareSourceCode',
  Sound: 'AudioObject',
};

export function schemaTypeOf(content: Content): string {
  if (content.kind === 'archival-unit') return 'ArchiveComponent';
  const type = resourceTypeOf(content);
  if (content.kind === 'dataset' && type === undefined) return 'Dataset';
  const isDepiction = type === undefined || ['Image', 'PhysicalObject', 'Other'].includes(type);
  if (content.kind === 'museum-object' && isDepiction) return 'VisualArtwork';
  return TYPES[type ?? ''] ?? 'CreativeWork';
}

/** Cuts between characters, and marks the cut. */
export function shortened(text: string, most: number): string {
  if (text.length <= most) return text;
  return `${text
    .slice(0, most - 1)
    .replace(/[\uD800-\uDBFF]$/, '')
    .trimEnd()}…`;
}

/** The first abstract proper, in the title's language if there is one in that. */
export function abstractOf({ abstracts, titles }: Description): string | undefined {
  const proper = abstracts.filter(({ type }) => type === undefined);
  return inLanguage(proper.length > 0 ? proper : abstracts, titles[0]?.language)?.value;
}

/** Few formats say whether an agent is a person or an organisation, so it gets no type. */
const agentOf = (agent: Agent): object => ({ name: qualifiedName(agent), sameAs: agent.uri });

const organisation = (name: string | undefined, type = 'Organization'): object | undefined =>
  name === undefined ? undefined : { '@type': type, name };

/** ISO 8601 has a year zero, which is 1 BCE. */
function isoYear(year: number): string {
  const digits = String(Math.abs(year < 0 ? year + 1 : year)).padStart(4, '0');
  return year < -1 ? `-${digits}` : digits;
}

function termsOf({ tier, content }: Body): object {
  const statement = resourceStatementOf(tier);
  const access = accessTermOf(content);
  return {
    [statement?.includes('creativecommons.org/') ? 'license' : 'usageInfo']: statement,
    isAccessibleForFree: access === undefined ? undefined : access === 'open',
  };
}

/** A public record in schema.org's terms. `pageOf` gives the address of a record's page. */
export function jsonLdOf(
  record: PublicRecord & { body: Body },
  pageOf: (id: string) => string,
): Record<string, unknown> {
  const { content } = record.body;
  const description = describe(content);
  const [title, ...otherTitles] = description.titles;
  const type = schemaTypeOf(content);
  const abstract = abstractOf(description);
  const year = yearOf(content, description);
  const holder = dataProviderOf(content, description);
  const isHeld = content.kind === 'museum-object' || content.kind === 'archival-unit';
  const persistent = description.identifiers.map(persistentIdentifier).filter(isDefined);
  const properties = {
    '@context': 'https://schema.org/',
    '@type': type,
    '@id': pageOf(record.id),
    url: pageOf(record.id),
    name: title?.value,
    alternateName: otherTitles.map(({ value }) => value),
    description: abstract && shortened(abstract, LONGEST_DESCRIPTION),
    creator: description.creators.map(agentOf),
    contributor: description.contributors.map(agentOf),
    publisher: isHeld ? undefined : organisation(description.publishers[0]?.value),
    ...(type === 'ArchiveComponent'
      ? { holdingArchive: organisation(holder, 'ArchiveOrganization') }
      : { provider: organisation(holder) }),
    [isHeld ? 'dateCreated' : 'datePublished']: year === undefined ? undefined : isoYear(year),
    inLanguage: languageCodesOf(description),
    keywords: distinct(description.subjects.map(({ value }) => value)),
    spatialCoverage: description.places.map(({ value }) => ({ '@type': 'Place', name: value })),
    identifier: distinct(persistent.map(resolverAddress)),
    sameAs: landingPageOf(record, description),
    thumbnailUrl: thumbnailOf(content),
    isPartOf: record.parentId && { '@id': pageOf(record.parentId) },
    version: content.kind === 'dataset' ? content.version : undefined,
    ...termsOf(record.body),
  };
  const isStated = (value: unknown): boolean =>
    Array.isArray(value) ? value.length > 0 : value !== undefined;
  return Object.fromEntries(Object.entries(properties).filter(([, value]) => isStated(value)));
}
