import { NAME_RE } from 'xmlchars/xml/1.0/ed5.js';
import { NC_NAME_RE } from 'xmlchars/xmlns/1.0/ed3.js';
import { interned } from './strings.js';

export interface Name {
  name: string;
  /** Empty for none. */
  prefix: string;
  local: string;
  isWellFormed: boolean;
  /** XML also allows `a:b:c` and `a:1`, which no harvester could read in our output. */
  isQualified: boolean;
}

const MOST_NAMES = 5000;
const LONGEST_KEPT = 200;
const names = new Map<string, Name>();

/** A document repeats few names very often, so each is taken apart once. */
export function nameOf(written: string): Name {
  let known = names.get(written);
  if (!known) {
    const name = interned(written);
    const colon = name.indexOf(':');
    const prefix = name.slice(0, Math.max(colon, 0));
    const local = interned(name.slice(colon + 1));
    const isQualified = colon < 0 || (colon > 0 && NC_NAME_RE.test(local));
    known = { name, prefix, local, isWellFormed: NAME_RE.test(name), isQualified };
    if (names.size >= MOST_NAMES) names.clear();
    if (written.length <= LONGEST_KEPT) names.set(known.name, known);
  }
  return known;
}
