import { describe } from '../../model/content.js';
import type { Medium, Text } from '../../model/description.js';
import { distinct, groupBy, isDefined } from '../../model/lists.js';
import type { Body } from '../../model/record.js';
import { recogniseStatement } from '../../model/rights-statements.js';
import { languageTag } from '../../xml/write.js';

// IIIF Presentation API 3.0.

export const CONTEXT = 'http://iiif.io/api/presentation/3/context.json';

/** A canvas must have a size, and we never fetch an image to learn it. Viewers scale to fit. */
const UNKNOWN_SIZE = { width: 1000, height: 1000 };

/** `rights` takes only these two vocabularies, in their `http` form (§3.1). */
const RIGHTS_VOCABULARY = /^http:\/\/(?:creativecommons|rightsstatements)\.org\//;

const SMALL = /thumb|preview|small|icon|tiny/i;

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

/** An address that a browser can open, in the strict form that IIIF asks for. */
function webAddress(url: string): string | undefined {
  return /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url).href : undefined;
}

/** The open images, with the renditions of each together and the best one first. */
export function imagesOf({ content }: Body): Medium[][] {
  const images = describe(content).media.filter(
    ({ kind, url }) => kind === 'image' && webAddress(url),
  );
  const isSmall = (image: Medium): number => Number(SMALL.test(image.role ?? ''));
  return [...groupBy(images, (image) => image.group).values()].map((renditions) =>
    renditions.toSorted((a, b) => isSmall(a) - isSmall(b) || (b.width ?? 0) - (a.width ?? 0)),
  );
}

function sizeOf({ width = 0, height = 0 }: Medium): typeof UNKNOWN_SIZE | undefined {
  return width >= 1 && height >= 1
    ? { width: Math.round(width), height: Math.round(height) }
    : undefined;
}

function imageResource(image: Medium): object {
  const format = /^image\/[\w.+-]+$/.test(image.mediaType ?? '') ? image.mediaType : undefined;
  return { id: webAddress(image.url), type: 'Image', format, ...sizeOf(image) };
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

function canvas(id: string, number: number, [best, ...others]: Medium[]): object | undefined {
  if (!best) return undefined;
  const small = others.at(-1);
  const painting = {
    id: `${id}/annotation`,
    type: 'Annotation',
    motivation: 'painting',
    body: imageResource(best),
    target: id,
  };
  return {
    id,
    type: 'Canvas',
    label: languageMap(plain([best.label ?? String(number)])),
    ...(sizeOf(best) ?? UNKNOWN_SIZE),
    ...terms(best.rights[0], plain([best.credit])),
    thumbnail: small && [imageResource(small)],
    items: [{ id: `${id}/page`, type: 'AnnotationPage', items: [painting] }],
  };
}

/** `base` is the record's own IIIF address, and `source` stands in when nobody else is credited. */
export function manifestOf(body: Body, base: string, source: string | undefined): object {
  const { titles, abstracts, creators, dates, types, publishers, links } = describe(body.content);
  const images = imagesOf(body);
  const label = languageMap(titles);
  const credits = [...publishers, ...plain(images.flat().map((image) => image.credit))];
  const homepage = links.map(({ url }) => webAddress(url)).find(isDefined);
  const metadata = [pair('Creator', creators), pair('Date', dates), pair('Type', types)].filter(
    isDefined,
  );
  return {
    '@context': CONTEXT,
    id: `${base}/manifest`,
    type: 'Manifest',
    label,
    summary: languageMap(abstracts),
    metadata: metadata.length > 0 ? metadata : undefined,
    ...terms(body.tier.statement, credits.length > 0 ? credits : plain([source])),
    homepage: homepage && [{ id: homepage, type: 'Text', label, format: 'text/html' }],
    items: images.map((renditions, at) => canvas(`${base}/canvas/${at + 1}`, at + 1, renditions)),
  };
}
