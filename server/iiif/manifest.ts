import { describe } from '../../model/content.js';
import type { Medium, Text } from '../../model/description.js';
import { distinct, groupBy, isDefined } from '../../model/lists.js';
import type { Body, PublicRecord } from '../../model/record.js';
import { recogniseStatement } from '../../model/rights/statements.js';
import { statementOf } from '../../model/rights/claims.js';
import { landingPageOf } from '../../model/values/landing-page.js';
import { registeredMediaType } from '../../model/values/media-types.js';
import { withQualifiedNames } from '../../model/values/names.js';
import { languageTag } from '../../xml/write.js';
import { imagesOf, webAddress, type Image } from './images.js';

// IIIF Presentation API 3.0.

export const CONTEXT = 'http://iiif.io/api/presentation/3/context.json';

/** A canvas must have a size, and we never fetch an image to learn it. Viewers scale to fit. */
const UNKNOWN_SIZE = { width: 1000, height: 1000 };

/** `rights` takes only these two vocabularies, in their `http` form (§3.1). */
const RIGHTS_VOCABULARY = /^http:\/\/(?:creativecommons|rightsstatements)\.org\//;

type LanguageMap = Record<string, string[]>;

/** Viewers show a value as HTML when it starts with `<` and ends with `>` (§4.5). */
const asText = (value: string): string => (value.startsWith('<') ? `\u200B${value}` : value);

function languageMap(texts: Text[]): LanguageMap | undefined {
  if (texts.length === 0) return undefined;
  const groups = [...groupBy(texts, (text) => languageTag(text.language) ?? 'none')];
  return Object.fromEntries(
    groups.map(([tag, group]) => [tag, distinct(group.map(({ value }) => asText(value)))]),
  );
}

function pair(label: string, texts: Text[]): object | undefined {
  const value = languageMap(texts);
  return value && { label: { en: [label] }, value };
}

const plain = (values: (string | undefined)[]): Text[] =>
  values.filter(isDefined).map((value) => ({ value }));

function sizeOf({ width = 0, height = 0 }: Medium): typeof UNKNOWN_SIZE | undefined {
  return width >= 1 && height >= 1
    ? { width: Math.round(width), height: Math.round(height) }
    : undefined;
}

function imageResource(image: Medium): object {
  const stated = registeredMediaType(image.mediaType ?? '');
  const format = /^image\/[\w.+-]+$/.test(stated) ? stated : undefined;
  return { id: webAddress(image.url), type: 'Image', format, ...sizeOf(image) };
}

/** Version 2 unless the address says 3, and the lowest level. A viewer asks the service for more. */
function serviceResource(id: string): object {
  return /\/(?:v|iiif\/?)3\//.test(id)
    ? { id, type: 'ImageService3', profile: 'level0' }
    : { '@id': id, '@type': 'ImageService2', profile: 'http://iiif.io/api/image/2/level0.json' };
}

/** A statement outside IIIF's vocabularies can only be told in words. */
function terms(statement: string | undefined, credits: Text[]): object {
  const isListed = statement !== undefined && RIGHTS_VOCABULARY.test(statement);
  const wording = statement && !isListed ? recogniseStatement(statement)?.label : undefined;
  return {
    rights: isListed ? statement : undefined,
    requiredStatement: pair('Attribution', [...credits, ...plain([wording])]),
  };
}

function canvas(id: string, number: number, { best, small, service }: Image): object {
  const painting = {
    id: `${id}/annotation`,
    type: 'Annotation',
    motivation: 'painting',
    body: { ...imageResource(best), service: service && [serviceResource(service)] },
    target: id,
  };
  return {
    id,
    type: 'Canvas',
    label: languageMap(plain([best.label ?? String(number)])),
    ...(sizeOf(best) ?? UNKNOWN_SIZE),
    ...terms(statementOf(best), plain([best.credit])),
    thumbnail: small && [imageResource(small)],
    items: [{ id: `${id}/page`, type: 'AnnotationPage', items: [painting] }],
  };
}

/** `base` is the record's own IIIF address. Its source stands in when nobody else is credited. */
export function manifestOf(record: PublicRecord & { body: Body }, base: string): object {
  const { body, source } = record;
  const { titles, abstracts, creators, dates, types, publishers } = describe(body.content);
  const images = imagesOf(body.content);
  const label = languageMap(titles);
  const credits = [...publishers, ...plain(images.map(({ best }) => best.credit))];
  const homepage = webAddress(landingPageOf(record) ?? '');
  const metadata = [
    pair('Creator', withQualifiedNames(creators)),
    pair('Date', dates),
    pair('Type', types),
  ].filter(isDefined);
  return {
    '@context': CONTEXT,
    id: `${base}/manifest`,
    type: 'Manifest',
    label,
    summary: languageMap(abstracts),
    metadata: metadata.length > 0 ? metadata : undefined,
    ...terms(body.tier.statement, credits.length > 0 ? credits : plain([source])),
    homepage: homepage && [{ id: homepage, type: 'Text', label, format: 'text/html' }],
    items: images.map((image, at) => canvas(`${base}/canvas/${at + 1}`, at + 1, image)),
  };
}
