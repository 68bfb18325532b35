import type { SetSelection } from '../model/filter.js';
import { compareText, distinct } from '../model/lists.js';
import { ANY_PARTNER_SET } from '../model/partner-sets.js';
import { nameOfSpecPart, specPartFor } from '../model/set-spec.js';
import type { PartnerSet, SetDefinition } from '../model/set.js';
import { NO_RECORDS, type SetFamily } from './family.js';

function definitionOf({ source, spec }: PartnerSet): SetDefinition {
  const own = `source:${specPartFor(source)}`;
  if (spec === ANY_PARTNER_SET) return { spec: own, name: source };
  return { spec: `${own}:${spec}`, name: `${source}: ${spec}` };
}

/** `NAME:SPEC`, or `NAME` for all of that partner's sets. */
function parse(child: string): PartnerSet | undefined {
  const [part = '', ...rest] = child.split(':');
  const source = nameOfSpecPart(part);
  if (source === undefined || rest.includes('')) return undefined;
  return { source, spec: rest.join(':') };
}

function joined(selection: SetSelection, partnerSets: PartnerSet[]): SetSelection {
  if (partnerSets.length === 0) return selection;
  const origin = selection.by === 'origin' ? selection : { baseUrls: [], sources: [] };
  return { ...origin, by: 'origin', partnerSets };
}

/** The `source:*` sets, and below them `source:NAME:SPEC` for the sources with `keep-sets`. */
export function withPartnerSets(sources: SetFamily): SetFamily {
  return {
    spec: sources.spec,
    list(values) {
      const kept = (values.partnerSets ?? []).map(definitionOf);
      kept.sort((a, b) => compareText(a.spec, b.spec));
      // A sources file need not name the source, but each set's parent must be listed.
      return distinct([...sources.list(values), ...kept], ({ spec }) => spec);
    },
    collect(header, specs) {
      sources.collect(header, specs);
      const { source, partnerSets } = header;
      if (source === undefined || !partnerSets) return;
      for (const spec of partnerSets) specs.push(definitionOf({ source, spec }).spec);
    },
    define(child) {
      const own = child?.includes(':') ? undefined : sources.define(child);
      const set = own || child === undefined ? undefined : parse(child);
      return set ? definitionOf(set) : own;
    },
    async select(child, values) {
      const set = child === undefined ? undefined : parse(child);
      const own = child?.includes(':') ? NO_RECORDS : await sources.select(child, values);
      if (child === undefined) {
        const { partnerSets = [] } = await values();
        return joined(
          own,
          partnerSets.filter(({ spec }) => spec === ANY_PARTNER_SET),
        );
      }
      const isCovered = own.by === 'origin' && own.sources.some((name) => name === set?.source);
      return set && !isCovered ? joined(own, [set]) : own;
    },
  };
}
