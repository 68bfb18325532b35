import type { Text } from '../../model/description.js';
import { distinct } from '../../model/lists.js';
import { removeForbidden } from '../../xml/escape.js';
import { uriReference } from '../../xml/uri.js';
import { languageTag, leaf } from '../../xml/write.js';

/** An address that both `xs:anyURI` and RDF accept. */
export function address(value: string): string {
  return uriReference(removeForbidden(value).trim()).replace(/[\s"<>\\^`{|}]/g, encodeURIComponent);
}

export const optionalAddress = (value: string | undefined): string | undefined =>
  value ? address(value) : undefined;

/** A text with its language. */
export const tagged = (name: string, { value, language }: Text): string =>
  leaf(name, value, language === undefined ? undefined : { 'xml:lang': languageTag(language) });

/** The markup of each item, without repeats. */
export function each<Item>(items: readonly Item[], write: (item: Item) => string): string {
  return distinct(items.map((item) => write(item))).join('');
}
