import type { Field } from '../../model/fields.js';
import { UnreadableRecord } from '../../model/quarantine.js';
import type { Mapping } from '../../model/source.js';
import type { Reading, ReadOptions, TextReader } from '../format.js';
import { meaningOf, type Meaning } from '../mapped/names.js';
import { readingOf, type Selected } from '../mapped/reading.js';
import { isObject, parseJson, textsOf, type Json } from './parse.js';
import { firstKeyOf, select } from './path.js';

const NAMESPACE = 'https://www.iana.org/assignments/media-types/application/json';

export function identifierIn(record: Json, { id }: Mapping = {}): string | undefined {
  const under = (test: (meant: Meaning) => boolean): Json[] =>
    Object.entries(isObject(record) ? record : {})
      .filter(([key]) => test(meaningOf(key)))
      .map(([, value]) => value);
  const found =
    id === undefined
      ? [under(({ isId }) => isId), under(({ field }) => field === 'identifiers')]
      : select(id, record);
  return textsOf(found).find((text) => text.trim() !== '');
}

/** A restriction counts at any depth, as with the rights of one image. */
function gatherRestrictions(
  value: Json,
  into: Selected['restrictions'],
  kind?: Meaning['restricts'],
): void {
  if (typeof value === 'string' && kind) into[kind].push(value);
  else if (Array.isArray(value)) for (const item of value) gatherRestrictions(item, into, kind);
  else if (isObject(value)) {
    for (const [key, inner] of Object.entries(value)) {
      gatherRestrictions(inner, into, meaningOf(key).restricts ?? kind);
    }
  }
}

/** The values under the keys that name a field, and that no selector has taken for another. */
function namedValues(record: Json, fields: Mapping['fields'] = {}): Map<Field, Json[]> {
  const mapped = Object.values(fields).flat().map(firstKeyOf);
  const named = new Map<Field, Json[]>();
  for (const [key, value] of Object.entries(isObject(record) ? record : {})) {
    const { field } = meaningOf(key);
    // Media stay gated, whatever other field they are mapped to.
    if (field === undefined || (field !== 'media' && mapped.includes(key))) continue;
    const values = named.get(field) ?? [];
    values.push(value);
    named.set(field, values);
  }
  return named;
}

function read(text: string, options: ReadOptions): Reading {
  const record = parseJson(text);
  if (typeof record !== 'object' || record === null) {
    throw new UnreadableRecord({ cause: 'ill-formed', message: 'the record is not an object' });
  }
  const fields = options.mapping?.fields;
  const named = namedValues(record, fields);
  const restrictions: Selected['restrictions'] = { use: [], access: [] };
  gatherRestrictions(record, restrictions);
  const warnings: string[] = [];
  const selected = (selector: string): Json[] => {
    const found = select(selector, record);
    if (found.flat().some(isObject)) {
      warnings.push(`${selector} selects an object, which was left out; select one of its keys`);
    }
    return found;
  };
  const valuesOf = (field: Field): string[] =>
    textsOf(fields?.[field]?.map(selected) ?? named.get(field) ?? []);
  const identifier = identifierIn(record, options.mapping);
  const reading = readingOf({ identifier, valuesOf, restrictions }, NAMESPACE, options);
  return { ...reading, warnings: [...(reading.warnings ?? []), ...warnings] };
}

export const jsonReader: TextReader = {
  name: 'json',
  version: 1,
  kind: 'resource',
  mediaType: 'application/json',
  isMapped: true,
  read,
};
