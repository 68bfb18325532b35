import { FIELDS, type Field } from './fields.js';
import { publicUrl } from './public-url.js';
import type { RightsPolicy } from './rights/policy.js';
import type { Rule } from './rules/rule.js';
import type { Checkpoint } from './run.js';

/** Where a record's values stand. A selector is a column's heading, a JSONPath or an XPath. */
export interface Mapping {
  /** Selects the identifier. */
  id?: string;
  /** The selectors of each field, in order. An empty list leaves the field empty. */
  fields?: Partial<Record<Field, string[]>>;
  /** Selects the records of a JSON document, or names their element in XML of no known format. */
  records?: string;
  /** The prefixes of the XPath selectors, with their namespaces. */
  namespaces?: Record<string, string>;
}

/** How a source's records are read and published. */
export interface Policy extends RightsPolicy, Mapping {
  /** The language of text that names none. */
  defaultLanguage?: string;
  /** Recognise a study's DOI by its value, whatever agency it is given under. */
  recogniseDois?: boolean;
  /** The partner allows previews of images that are not open. */
  showThumbnails?: boolean;
  /** In the order in which they run. */
  rules?: Rule[];
}

/** How a source is presented. These need no run, so a server follows `sheaf.yaml` in them at once. */
export interface Presentation {
  /** The partner's name for people. It is public, as the homepage is. */
  label?: string;
  homepage?: string;
  /** Whom to ask at the partner. It is never public. */
  contact?: string;
  /** The partner's sets become sets below the source's own. */
  keepSets?: boolean;
}

/** What a source remembers between runs, from the command line or from `sheaf.yaml`. */
export interface SourceSettings extends Policy, Presentation {
  /** The partner's OAI-PMH base URL. With `paths`, it only gives bare files a provenance. */
  url?: string;
  /** What the URL speaks. OAI-PMH by default. */
  protocol?: 'oai-pmh' | 'json';
  /** Sent with each request. As written: a `${VARIABLE}` is filled in only when a run begins. */
  headers?: Record<string, string>;
  /** Selects the address of a JSON API's next page, or the value for `{cursor}`. */
  next?: string;
  prefix?: string;
  set?: string;
  /** Absolute paths of the files and folders that together are the whole collection. */
  paths?: string[];
  /** The true encoding, where the partner's bytes or declaration mislead. */
  encoding?: string;
  /** Asks for a new source to be a draft. It is never stored here, but as `Source.isDraft`. */
  draft?: boolean;
  /** Seconds between scheduled runs. */
  every?: number;
  /** Seconds between scheduled runs that reconcile against the full list. */
  fullEvery?: number;
  /** Each selector with the file and line where it stands, for messages. */
  selectorLines?: [selector: string, line: string][];
  /** The file and line of each rule, for messages. */
  ruleLines?: string[];
  /** The keys above that came from `sheaf.yaml`. */
  declared?: string[];
}

/** What the public may know of a source. */
export interface PublicSource extends Pick<Presentation, 'label' | 'homepage'> {
  name: string;
  baseUrl?: string;
}

/** The name of a DocStore's endpoint that no sources file names. Distinct for distinct URLs. */
export function nameForBaseUrl(baseUrl: string): string {
  return baseUrl.replace(/^https:\/\//, '');
}

export interface Source {
  id: number;
  name: string;
  settings: SourceSettings;
  /** Kept for finding duplicates. */
  formerUrls: string[];
  /** It stays, without holdings, so that its deleted headers keep their set. */
  removed: boolean;
  checkpoint?: Checkpoint;
  /** It is taken in, and nothing of it is public. Only a source with no holdings can become one. */
  isDraft?: true;
  /** It was a draft, and has been published. */
  wasDraft?: true;
  /** Its publication has begun and not ended. It has reached the holding `after`. */
  publication?: { after?: string };
}

/** Whether `sheaf source publish` has something to do. */
export const awaitsPublication = ({ isDraft, publication }: Source): boolean =>
  isDraft === true || publication !== undefined;

/** The public knows a draft's name only from the deleted headers of a removed source that had it. */
export function publicSourceOf({ name, settings, isDraft }: Source): PublicSource {
  const { url, label, homepage } = settings;
  return isDraft ? { name } : { name, baseUrl: publicUrl(url), label, homepage };
}

/** The selectors that start from a record: those of `id` and `fields`. */
export function selectorsOf({ id, fields = {} }: Mapping): string[] {
  return [...new Set([...(id === undefined ? [] : [id]), ...Object.values(fields).flat()])];
}

/** To put before a message about a selector: `sheaf.yaml:12: `, if that is known. */
export function placeOfSelector({ selectorLines = [] }: SourceSettings, selector: string): string {
  const line = selectorLines.find(([each]) => each === selector)?.[1];
  return line === undefined ? '' : `${line}: `;
}

function inOrder(fields: Mapping['fields']): Mapping['fields'] {
  const given = FIELDS.filter((field) => fields?.[field]);
  return fields && Object.fromEntries(given.map((field) => [field, fields[field]]));
}

/** In a fixed order and with no empty parts, so that equal policies have equal JSON. */
export function policyOf(settings: SourceSettings): Policy {
  return {
    tiers: settings.tiers ?? {},
    mappings: settings.mappings ?? {},
    defaultRights: settings.defaultRights,
    requireRights: settings.requireRights ?? false,
    defaultLanguage: settings.defaultLanguage,
    recogniseDois: settings.recogniseDois ?? false,
    // Left out when off, so that the policies of earlier releases keep their JSON.
    showThumbnails: settings.showThumbnails === true || undefined,
    patterns: Object.keys(settings.patterns ?? {}).length > 0 ? settings.patterns : undefined,
    addressesInText: settings.addressesInText === true || undefined,
    id: settings.id,
    fields: inOrder(settings.fields),
    records: settings.records,
    namespaces: settings.namespaces,
    rules: settings.rules,
  };
}

/** A URL alone may only be the provenance of imported or copied records. */
export function canBeHarvested({
  paths,
  url,
  prefix,
  protocol,
}: Pick<SourceSettings, 'paths' | 'url' | 'prefix' | 'protocol'>): boolean {
  return (
    paths !== undefined || (url !== undefined && (protocol === 'json' || prefix !== undefined))
  );
}
