// The hot path: stored bytes are never parsed or decoded again.
import type { Bytes, Markup } from '../xml/document.js';
import { escapeText } from '../xml/escape.js';
import { claimIds } from '../xml/ids.js';
import type { HeaderFragment, WholeItemFragment } from './operations.generated.js';

const LIVE = '<header><identifier>';
const DELETED = '<header status="deleted"><identifier>';

interface Opening {
  live: Buffer;
  deleted: Buffer;
}

/** What comes before an identifier, by whether its record is deleted. */
const opening = (before: string): Opening => ({
  live: Buffer.from(before + LIVE),
  deleted: Buffer.from(before + DELETED),
});

const FIRST_RECORD = opening('\n<record>');
const NEXT_RECORD = opening('</record>\n<record>');
const HEADER = opening('\n');

/** Hexadecimal digits pass this test twice as fast as they pass `escapeText`. */
const USUAL_IDENTIFIER = /^[\w:.]*$/;

const identifierOf = ({ identifier }: HeaderFragment): string =>
  USUAL_IDENTIFIER.test(identifier) ? identifier : escapeText(identifier);

/** What follows the identifier in a header. */
function tailOf({ datestamp, setSpecs }: HeaderFragment): string {
  const sets = setSpecs.map((spec) => `<setSpec>${escapeText(spec)}</setSpec>`).join('');
  return `</identifier><datestamp>${datestamp}</datestamp>${sets}</header>`;
}

/** A tree with a branch for each set of a header. */
interface Tails {
  byNextSet?: Map<string, Tails>;
  last?: { datestamp: string; bytes: Buffer };
}

/** Neighbours in a list mostly have the same datestamp and sets, so those are written once. */
function sharedTail(item: HeaderFragment, tails: Tails): Buffer {
  const { datestamp, setSpecs } = item;
  for (const spec of setSpecs) {
    const branches = (tails.byNextSet ??= new Map<string, Tails>());
    let next = branches.get(spec);
    if (!next) branches.set(spec, (next = {}));
    tails = next;
  }
  if (tails.last?.datestamp !== datestamp) {
    tails.last = { datestamp, bytes: Buffer.from(tailOf(item)) };
  }
  return tails.last.bytes;
}

export function writeHeaders(items: HeaderFragment[]): Markup {
  const markup: Markup = [];
  const tails: Tails = {};
  for (const item of items) {
    markup.push(
      item.deleted ? HEADER.deleted : HEADER.live,
      identifierOf(item),
      sharedTail(item, tails),
    );
  }
  markup.push('\n');
  return markup;
}

/** An `xs:ID` must be unique in the whole response, which stored bytes cannot know. */
function withUniqueIds(xml: Bytes, ids: string[], used: Set<string>): Bytes | string {
  if (ids.some((id) => used.has(id))) return claimIds(xml.toString(), used);
  for (const id of ids) used.add(id);
  return xml;
}

export function writeRecords(items: WholeItemFragment[]): Markup {
  const markup: Markup = [];
  const usedIds = new Set<string>();
  const tails: Tails = {};
  let before = FIRST_RECORD;
  for (const item of items) {
    const { deleted, containers, xmlIds } = item;
    markup.push(
      deleted ? before.deleted : before.live,
      identifierOf(item),
      sharedTail(item, tails),
    );
    if (containers) markup.push(xmlIds ? withUniqueIds(containers, xmlIds, usedIds) : containers);
    before = NEXT_RECORD;
  }
  if (items.length > 0) markup.push('</record>\n');
  return markup;
}
