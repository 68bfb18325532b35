import type { RecordFilter, SetSelection } from '../model/filter.js';
import { withParentSets } from '../model/partner-sets.js';
import type { PartnerSet } from '../model/set.js';
import type { RecordHead } from './backend.js';

export const PARTNER_SET = 'set:';

/** The names under which our own stores index and count records. */
export const TERM = {
  /** Every record has `oai_dc`. */
  all: 'format:oai_dc',
  format: (prefix: string): string => `format:${prefix}`,
  anyLanguage: 'language',
  language: (code: string): string => `language:${code}`,
  openaire: 'openaire',
  source: (id: number | ''): string => `source:${id}`,
  url: (baseUrl: string): string => `url:${baseUrl}`,
  partnerSet: (sourceId: number, spec: string): string => `${PARTNER_SET}${sourceId}:${spec}`,
  /** Counted, and never listed. */
  publisher: (baseUrl: string): string => `publisher:${baseUrl}`,
} as const;

export function classificationTerms(
  head: Pick<
    RecordHead,
    'sourceId' | 'formats' | 'languages' | 'openaire' | 'baseUrl' | 'publisher' | 'partnerSets'
  >,
): string[] {
  const names = [TERM.source(head.sourceId), ...head.formats.map(TERM.format)];
  if (head.languages.length > 0) names.push(TERM.anyLanguage, ...head.languages.map(TERM.language));
  if (head.openaire) names.push(TERM.openaire);
  if (head.baseUrl) names.push(TERM.url(head.baseUrl));
  if (head.publisher) names.push(TERM.publisher(head.publisher));
  if (!head.partnerSets) return names;
  const sets = withParentSets(head.partnerSets);
  return [...names, ...sets.map((spec) => TERM.partnerSet(head.sourceId, spec))];
}

/** The sets that these terms stand for. Each is given without `PARTNER_SET`. */
export function partnerSetsIn(terms: string[], sources: ReadonlyMap<number, string>): PartnerSet[] {
  return terms.flatMap((term) => {
    const colon = term.indexOf(':');
    const source = sources.get(Number(term.slice(0, colon)));
    return source === undefined ? [] : { source, spec: term.slice(colon + 1) };
  });
}

/** Each term that a record is a member of, and whether it is deleted there. */
export function termsOf(head: RecordHead | undefined): Map<string, boolean> {
  if (!head?.published) return new Map();
  const terms = new Map(classificationTerms(head).map((name) => [name, head.deleted]));
  for (const prefix of head.formerFormats) terms.set(TERM.format(prefix), true);
  return terms;
}

/** A member has one of these. Undefined for no set, and for one that lists its members. */
export function termsOfSet(
  set: SetSelection | undefined,
  sourceIds: (names: string[]) => number[],
): string[] | undefined {
  if (set?.by === 'openaire') return [TERM.openaire];
  if (set?.by === 'origin') {
    const { baseUrls, sources, partnerSets = [] } = set;
    const kept = partnerSets.flatMap(({ source, spec }) =>
      sourceIds([source]).map((id) => TERM.partnerSet(id, spec)),
    );
    return [...baseUrls.map(TERM.url), ...sourceIds(sources).map(TERM.source), ...kept];
  }
  if (set?.by !== 'language') return undefined;
  return [set.language === undefined ? TERM.anyLanguage : TERM.language(set.language)];
}

export function listedIds({ ids, set }: RecordFilter): readonly string[] | undefined {
  if (set?.by !== 'identifiers') return ids;
  const members = ids && new Set(set.ids);
  return members ? ids.filter((id) => members.has(id)) : set.ids;
}
