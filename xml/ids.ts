// These work on XML that `write.ts` wrote: values are in double quotes and text has no bare `>`,
// so an attribute is whatever is followed by `>` before any `<`.
const ID = / (?:ID|id|xml:id|gml:id)="([^"<>]*)"(?=[^<>]*>)/g;
const REFERENCE = / (target|parent)="([^"<>]*)"(?=[^<>]*>)/g;

/** The `xs:ID` values in a rendering: DDI's `ID`, EAD's `id` and GML's in LIDO. */
export function idsIn(xml: string): string[] {
  return xml.match(ID)?.map((written) => written.slice(written.indexOf('"') + 1, -1)) ?? [];
}

/** Drops each ID that is in `used` or repeats. Those that stay are added to `used` and to `kept`. */
export function dropUsedIds(xml: string, used: Set<string>, kept: Set<string>): string {
  return xml.replace(ID, (written, id: string) => {
    if (used.has(id)) return '';
    used.add(id);
    kept.add(id);
    return written;
  });
}

/** Drops each of EAD's references to an ID that is not in `kept`. */
export function dropBrokenReferences(xml: string, kept: ReadonlySet<string>): string {
  return xml.replace(REFERENCE, (_written, name: string, ids: string) => {
    const alive = ids.split(' ').filter((id) => kept.has(id));
    return alive.length > 0 ? ` ${name}="${alive.join(' ')}"` : '';
  });
}

/** Makes one rendering fit a response that already has the IDs in `used`, and adds its own to them. */
export function claimIds(xml: string, used: Set<string>): string {
  const kept = new Set<string>();
  return dropBrokenReferences(dropUsedIds(xml, used, kept), kept);
}
