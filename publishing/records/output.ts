import type { Renderable } from '../../formats/format.js';
import type { Interpreted } from '../../formats/interpret.js';
import { forWriters } from '../../formats/original.js';
import { render, writersFor } from '../../formats/render.js';
import { withoutEmptySupplement } from '../../model/content.js';
import { fingerprint } from '../../model/hash.js';
import type { Holding } from '../../model/holding.js';
import type { Body } from '../../model/record.js';
import { resourceStatementOf } from '../../model/rights/tier.js';
import type { Output } from '../../store/backend.js';

function unlistedMedia(
  interpreted: Pick<Interpreted, 'reading'> | undefined,
  withheld: string[],
): string[] | undefined {
  const removed = interpreted?.reading.alteration?.removedMedia;
  if (!removed) return undefined;
  const gated = new Set(withheld);
  return removed.map(({ url }) => url).filter((url) => !gated.has(url));
}

function renderable({ original, reading }: Interpreted, isPart: boolean): Renderable {
  return {
    content: reading.content,
    withheld: [],
    unlisted: unlistedMedia({ reading }, []),
    original: forWriters(original, reading, isPart),
  };
}

/** Renders a published body in each format that it is offered in. Some need the original. */
export function outputOf(
  body: Body,
  withheld: string[],
  interpreted: Interpreted | undefined,
  { part }: Pick<Holding, 'part'>,
): Output & { json: Buffer } {
  const record: Renderable = {
    original:
      interpreted && forWriters(interpreted.original, interpreted.reading, part !== undefined),
    content: body.content,
    statement: resourceStatementOf(body.tier),
    withheld,
    unlisted: unlistedMedia(interpreted, withheld),
  };
  const output: Output & { json: Buffer } = {
    body,
    json: Buffer.from(JSON.stringify(body)),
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
export function contentDigest(
  interpreted: Interpreted,
  isPart: boolean,
  componentsDigest?: string,
): string {
  const { content, rights } = interpreted.reading;
  // What stands above a component is its ancestors' content.
  const said = JSON.stringify([content, { ...rights, above: undefined }]);
  // A component's own XML is served only within its finding aid, whose digest of components covers it.
  if (isPart) return fingerprint(said);
  const record = renderable(interpreted, false);
  const native = writersFor(record).filter((writer) => writer.fromOriginal);
  return fingerprint(said, componentsDigest, ...native.map((writer) => writer.write(record)));
}

/** A DocStore keeps the line breaks and indentation of a partner's text, and our readers do not. */
export function withoutLayout(xml: string): string {
  return xml.replace(/(?:\s|&#(?:9|10|13);)+/g, ' ').replace(/ (?=[<"])|(?<=[>"]) /g, '');
}

/** Equal for two originals, even of different kinds, that are served the same but for white space. */
export function renderingsDigest(interpreted: Interpreted): string {
  const content = withoutEmptySupplement(interpreted.reading.content);
  const record = { ...renderable(interpreted, false), content };
  return fingerprint(...writersFor(record).map((writer) => withoutLayout(writer.write(record))));
}
