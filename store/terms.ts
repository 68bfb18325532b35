import type { RecordFilter, SetSelection } from '../model/filter.js';
import type { RecordHead } from './backend.js';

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
  /** Counted, and never listed. */
  publisher: (baseUrl: string): string => `publisher:${baseUrl}`,
} as const;

export function classificationTerms(
  head: Pick<
    RecordHead,
    'sourceId' | 'formats' | 'languages' | 'openaire' | 'baseUrl' | 'publisher'
  >,
): string[] {
  const names = [TERM.source(head.sourceId), ...head.formats.map(TERM.format)];
  if (head.languages.length > 0) names.push(TERM.anyLanguage, ...head.languages.map(TERM.language));
  if (head.openaire) names.push(TERM.openaire);
  if (head.baseUrl) names.push(TERM.url(head.baseUrl));
  if (head.publisher) names.push(TERM.publisher(head.publisher));
  return names;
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
  if (set?.by === 'origin')
    return [...set.baseUrls.map(TERM.url), ...sourceIds(set.sources).map(TERM.source)];
  if (set?.by !== 'language') return undefined;
  return [set.language === undefined ? TERM.anyLanguage : TERM.language(set.language)];
}

export function listedIds({ ids, set }: RecordFilter): readonly string[] | undefined {
  if (set?.by !== 'identifiers') return ids;
  const members = ids && new Set(set.ids);
  return members ? ids.filter((id) => members.has(id)) : set.ids;
}
