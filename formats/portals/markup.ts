import { distinct } from '../../model/lists.js';
import { removeForbidden } from '../../xml/escape.js';
import { uriReference } from '../../xml/uri.js';

/** Nearly every address and identifier is one of these, and needs no closer look. */
const PLAIN = /^(?:https?:\/\/[\w.-]+\/[\w.~:/=?&,-]*|\w+)$/;

/** An address that both `xs:anyURI` and RDF accept. */
export function address(value: string): string {
  if (PLAIN.test(value)) return value;
  return uriReference(removeForbidden(value).trim()).replace(/[\s"<>\\^`{|}]/g, encodeURIComponent);
}

export const optionalAddress = (value: string | undefined): string | undefined =>
  value ? address(value) : undefined;

/**
 * The markup of each item, without repeats. `writeAll` costs less, and serves for RDF, where a
 * repeat is harmless.
 */
export function writeDistinct<Item>(items: readonly Item[], write: (item: Item) => string): string {
  if (items.length < 2) return items[0] === undefined ? '' : write(items[0]);
  return distinct(items.map((item) => write(item))).join('');
}
