// These work on XML that `write.ts` wrote: values are in double quotes and text has no bare `>`,
// so an attribute is whatever is followed by `>` before any `<`.
const ID = / (?:ID|id|xml:id|gml:id)="([^"<>]*)"(?=[^<>]*>)/g;
const REFERENCE = / (target|parent)="([^"<>]*)"(?=[^<>]*>)/g;

/** The `xs:ID` values in a rendering: DDI's `ID`, EAD's `id` and GML's in LIDO. */
export function idsIn(xml: string): string[] {
  return xml.match(ID)?.map((written) => written.slice(written.indexOf('"') + 1, -1)) ?? [];
}

/**
 * Drops each ID that is in `used` or repeats, and each of EAD's references that no longer finds
 * its ID in this rendering. The IDs that stay are added to `used`.
 */
export function claimIds(xml: string, used: Set<string>): string {
  const kept = new Set<string>();
  const unique = xml.replace(ID, (written, id: string) => {
    if (used.has(id)) return '';
    used.add(id);
    kept.add(id);
    return written;
  });
  return unique.replace(REFERENCE, (_written, name: string, ids: string) => {
    const alive = ids.split(' ').filter((id) => kept.has(id));
    return alive.length > 0 ? ` ${name}="${alive.join(' ')}"` : '';
  });
}
