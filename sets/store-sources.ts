import { compareText } from '../model/lists.js';
import { nameOfSpecPart, specPartFor } from '../model/set-spec.js';
import type { SetDefinition } from '../model/set.js';
import { SOURCE } from './built-in.js';
import { NO_RECORDS, type SetFamily } from './family.js';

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
      const name = nameOfSpecPart(part);
      return name === undefined ? undefined : { spec: `source:${part}`, name };
    },
    async select(part, values) {
      const name = part === undefined ? undefined : nameOfSpecPart(part);
      const sources = part === undefined ? (await values()).sources : name ? [name] : [];
      return sources.length > 0 ? { by: 'origin', baseUrls: [], sources } : NO_RECORDS;
    },
  };
}
