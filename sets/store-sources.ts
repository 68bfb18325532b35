import { compareText } from '../model/lists.js';
import type { SetDefinition } from '../model/set.js';
import { specPartFor } from '../model/source.js';
import { SOURCE } from './built-in.js';
import { NOTHING, type SetFamily } from './family.js';

/** The inverse of `specPartFor`, which saves asking the store for its sources on every page. */
export function nameFor(part: string): string | undefined {
  const bytes = part.replace(/~([\dA-F]{2})/g, (_escape, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  const name = Buffer.from(bytes, 'latin1').toString();
  return specPartFor(name) === part ? name : undefined;
}

/** With no sources file, each source of our own stores is a set. */
export function storeSourceSets(): SetFamily {
  const known = new Map<string, SetDefinition>();
  const setOf = (name: string): SetDefinition => {
    let set = known.get(name);
    if (!set) known.set(name, (set = { spec: `source:${specPartFor(name)}`, name }));
    return set;
  };
  return {
    spec: SOURCE.spec,
    list: ({ sources }) =>
      sources.length > 0 ? [SOURCE, ...sources.toSorted(compareText).map(setOf)] : [],
    collect({ source }, specs) {
      if (source !== undefined) specs.push(setOf(source).spec);
    },
    define(part) {
      if (part === undefined) return SOURCE;
      const name = nameFor(part);
      return name === undefined ? undefined : { spec: `source:${part}`, name };
    },
    async select(part, values) {
      const name = part === undefined ? undefined : nameFor(part);
      const sources = part === undefined ? (await values()).sources : name ? [name] : [];
      return sources.length > 0 ? { by: 'origin', baseUrls: [], sources } : NOTHING;
    },
  };
}
