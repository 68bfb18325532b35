// The hot path: stored bytes are never parsed or decoded again, and what headers share is written once.
import type { Markup } from '../xml/document.js';
import { escapeText } from '../xml/escape.js';
import { claimIds } from '../xml/ids.js';
import type { HeaderFragment, WholeItemFragment } from './operations.generated.js';

const LIVE = '<header><identifier>';
const DELETED = '<header status="deleted"><identifier>';
const METADATA_TO_ABOUT = Buffer.from('</metadata><about>');

/** From the end of one record to the identifier of the next, by whether that one is deleted. */
function joints(end: string, start: string): { end: string; live: Buffer; deleted: Buffer } {
  const joint = (header: string): Buffer => Buffer.from(end + start + header);
  return { end, live: joint(LIVE), deleted: joint(DELETED) };
}

const AFTER = {
  nothing: joints('\n', '<record>'),
  header: joints('</record>\n', '<record>'),
  metadata: joints('</metadata></record>\n', '<record>'),
  about: joints('</about></record>\n', '<record>'),
};
const BETWEEN_HEADERS = joints('\n', '');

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

/** Writes what follows the identifier in a header, and then `next`. A page has few distinct ones. */
function tailWriter(next = ''): (item: HeaderFragment) => Buffer {
  const all: Tails = {};
  return ({ datestamp, setSpecs }) => {
    const tails = setSpecs.reduce(below, below(all, datestamp));
    if (tails.bytes) return tails.bytes;
    const sets = setSpecs.map((spec) => `<setSpec>${escapeText(spec)}</setSpec>`).join('');
    const tail = `</identifier><datestamp>${datestamp}</datestamp>${sets}</header>${next}`;
    return (tails.bytes = Buffer.from(tail));
  };
}

export function writeHeaders(items: HeaderFragment[]): Markup {
  const markup: Markup = [];
  const tailOf = tailWriter();
  const { live, deleted, end } = BETWEEN_HEADERS;
  for (const item of items) {
    markup.push(item.deleted ? deleted : live, identifierOf(item), tailOf(item));
  }
  markup.push(end);
  return markup;
}

/** An `xs:ID` must be unique in the whole response, which stored bytes cannot know. */
function withUniqueIds(metadata: Buffer, ids: string[], used: Set<string>): Buffer | string {
  if (ids.some((id) => used.has(id))) return claimIds(metadata.toString(), used);
  for (const id of ids) used.add(id);
  return metadata;
}

export function writeRecords(items: WholeItemFragment[]): Markup {
  const markup: Markup = [];
  const usedIds = new Set<string>();
  const [tailOf, tailWithMetadata] = [tailWriter(), tailWriter('<metadata>')];
  let after = AFTER.nothing;
  for (const item of items) {
    const { deleted, metadata, about, xmlIds } = item;
    markup.push(deleted ? after.deleted : after.live, identifierOf(item));
    if (!metadata) {
      markup.push(tailOf(item));
      after = AFTER.header;
      continue;
    }
    const unique = xmlIds ? withUniqueIds(metadata, xmlIds, usedIds) : metadata;
    markup.push(tailWithMetadata(item), unique);
    if (about) markup.push(METADATA_TO_ABOUT, about);
    after = about ? AFTER.about : AFTER.metadata;
  }
  markup.push(after.end);
  return markup;
}
