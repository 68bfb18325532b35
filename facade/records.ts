// The hot path: headers are strings, and stored bytes are never parsed or decoded again.
import type { Markup } from '../xml/document.js';
import { escapeText } from '../xml/escape.js';
import { claimIds } from '../xml/ids.js';
import type { HeaderFragment, WholeItemFragment } from './operations.generated.js';

const METADATA_TO_ABOUT = Buffer.from('</metadata><about>');

function header({ identifier, datestamp, deleted, setSpecs }: HeaderFragment): string {
  let written = deleted ? '<header status="deleted"><identifier>' : '<header><identifier>';
  written += `${escapeText(identifier)}</identifier><datestamp>${datestamp}</datestamp>`;
  for (const spec of setSpecs) written += `<setSpec>${escapeText(spec)}</setSpec>`;
  return `${written}</header>`;
}

export function writeHeaders(items: HeaderFragment[]): Markup {
  return [`\n${items.map(header).join('\n')}\n`];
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
  let text = '\n';
  for (const item of items) {
    const { metadata, about, xmlIds } = item;
    text += `<record>${header(item)}`;
    if (!metadata) {
      text += '</record>\n';
      continue;
    }
    markup.push(`${text}<metadata>`, xmlIds ? withUniqueIds(metadata, xmlIds, usedIds) : metadata);
    if (about) markup.push(METADATA_TO_ABOUT, about);
    text = about ? '</about></record>\n' : '</metadata></record>\n';
  }
  markup.push(text);
  return markup;
}
