// The hot path: stored bytes are never parsed or decoded again, and what headers share is written once.
import type { Markup } from '../xml/document.js';
import { escapeText } from '../xml/escape.js';
import { claimIds } from '../xml/ids.js';
import type { HeaderFragment, WholeItemFragment } from './operations.generated.js';

const LIVE = '<header><identifier>';
const DELETED = '<header status="deleted"><identifier>';

interface Joint {
  live: Buffer;
  deleted: Buffer;
}

/** What comes before an identifier, by whether its record is deleted. */
const joint = (before: string): Joint => ({
  live: Buffer.from(before + LIVE),
  deleted: Buffer.from(before + DELETED),
});

const FIRST_RECORD = joint('\n<record>');
const NEXT_RECORD = joint('</record>\n<record>');
const HEADER = joint('\n');

/** Hexadecimal digits pass this test twice as fast as they pass `escapeText`. */
const USUAL_IDENTIFIER = /^[\w:.]*$/;

const identifierOf = ({ identifier }: HeaderFragment): string =>
  USUAL_IDENTIFIER.test(identifier) ? identifier : escapeText(identifier);

/** A tree with a level for the datestamp and one for each set, so that no key has to be built. */
interface Tails {
  bytes?: Buffer;
  longer?: Map<string, Tails>;
}

function below(tails: Tails, key: string): Tails {
  let found = (tails.longer ??= new Map<string, Tails>()).get(key);
  if (!found) tails.longer.set(key, (found = {}));
  return found;
}

/** Writes what follows the identifier in a header. A page has few distinct ones. */
function tailWriter(): (item: HeaderFragment) => Buffer {
  const all: Tails = {};
  return ({ datestamp, setSpecs }) => {
    const tails = setSpecs.reduce(below, below(all, datestamp));
    if (tails.bytes) return tails.bytes;
    const sets = setSpecs.map((spec) => `<setSpec>${escapeText(spec)}</setSpec>`).join('');
    const tail = `</identifier><datestamp>${datestamp}</datestamp>${sets}</header>`;
    return (tails.bytes = Buffer.from(tail));
  };
}

export function writeHeaders(items: HeaderFragment[]): Markup {
  const markup: Markup = [];
  const tailOf = tailWriter();
  for (const item of items) {
    markup.push(item.deleted ? HEADER.deleted : HEADER.live, identifierOf(item), tailOf(item));
  }
  markup.push('\n');
  return markup;
}

/** An `xs:ID` must be unique in the whole response, which stored bytes cannot know. */
function withUniqueIds(xml: Buffer, ids: string[], used: Set<string>): Buffer | string {
  if (ids.some((id) => used.has(id))) return claimIds(xml.toString(), used);
  for (const id of ids) used.add(id);
  return xml;
}

export function writeRecords(items: WholeItemFragment[]): Markup {
  const markup: Markup = [];
  const usedIds = new Set<string>();
  const tailOf = tailWriter();
  let before = FIRST_RECORD;
  for (const item of items) {
    const { deleted, containers, xmlIds } = item;
    markup.push(deleted ? before.deleted : before.live, identifierOf(item), tailOf(item));
    if (containers) markup.push(xmlIds ? withUniqueIds(containers, xmlIds, usedIds) : containers);
    before = NEXT_RECORD;
  }
  if (items.length > 0) markup.push('</record>\n');
  return markup;
}
