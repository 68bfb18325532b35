import type { Renderable } from '../formats/format.js';
import { forWriters } from '../formats/original.js';
import { render, writersFor } from '../formats/render.js';
import { fingerprint } from '../model/hash.js';
import type { Holding } from '../model/holding.js';
import type { Body } from '../model/record.js';
import type { Output } from '../store/backend.js';
import type { Opened } from './unit-of-work.js';

function renderable({ original, reading }: Opened, isPart: boolean): Renderable {
  return {
    content: reading.content,
    withheld: [],
    original: forWriters(original, reading, isPart),
  };
}

/** Renders a published body in each format that it is offered in. */
export function outputOf(
  body: Body,
  withheld: string[],
  opened: Opened,
  { part }: Holding,
): Output & { json: string } {
  const record: Renderable = {
    original: forWriters(opened.original, opened.reading, part !== undefined),
    content: body.content,
    // A licence on the metadata alone would be taken downstream for the resource's.
    statement: body.tier.rule === 'other-scope' ? undefined : body.tier.statement,
    withheld,
  };
  const output: Output & { json: string } = {
    body,
    json: JSON.stringify(body),
    renderings: new Map(),
  };
  for (const writer of writersFor(record)) {
    if (part && writer.fromOriginal)
      output.fragment = { slot: part.slot, xml: writer.write(record) };
    else output.renderings.set(writer.prefix, render(writer, record, body.provenance));
  }
  return output;
}

/** Equal for two originals that differ only in how they were saved, or in what is never served. */
export function contentDigest(opened: Opened, isPart: boolean, edition?: string): string {
  const said = JSON.stringify([opened.reading.content, opened.reading.rights]);
  // A component's own XML is served only within its finding aid, whose edition covers it.
  if (isPart) return fingerprint(said);
  const record = renderable(opened, false);
  const native = writersFor(record).filter((writer) => writer.fromOriginal);
  return fingerprint(said, edition, ...native.map((writer) => writer.write(record)));
}

/** A DocStore keeps the line breaks and indentation of a partner's text, and our readers do not. */
function tidied(xml: string): string {
  return xml.replace(/(?:\s|&#(?:9|10|13);)+/g, ' ').replace(/ (?=[<"])|(?<=[>"]) /g, '');
}

/** Equal for two originals, even of different kinds, that are served the same but for white space. */
export function renderingsDigest(opened: Opened): string {
  const record = renderable(opened, false);
  return fingerprint(...writersFor(record).map((writer) => tidied(writer.write(record))));
}
