// From the values that a source's mapping selects to a record, for tables and JSON alike.
import { description } from '../../model/description.js';
import { withValues, type Described } from '../../model/field-values.js';
import { FIELDS, type Field } from '../../model/fields.js';
import { distinct } from '../../model/lists.js';
import { noClaims, restrictingOnly } from '../../model/rights/claims.js';
import { startsAsWebAddress } from '../../model/values/addresses.js';
import { removeForbidden } from '../../xml/escape.js';
import type { Reading, ReadOptions } from '../format.js';
import { filesAsMedia, isFile, mediumAt } from '../media.js';

export interface Selected {
  identifier: string | undefined;
  valuesOf: (field: Field) => string[];
  /** The values under every name that is about terms of use, or about access. */
  restrictions: { use: string[]; access: string[] };
}

const WITH_PARAGRAPHS: Field[] = ['abstracts'];
const LINKS: Field[] = ['links', 'landingPage'];
const ADDRESSES: Field[] = [...LINKS, 'thumbnail', 'media'];
const BETWEEN_ADDRESSES = /(?<![ ;|,])[ ;|,]+(?=https?:\/\/)/i;

const withoutControls = (text: string): string => removeForbidden(text.replace(/[\v\f]/g, '\n'));

export const oneLine = (text: string): string =>
  withoutControls(text)
    .replace(/[ \t\r\n]+/g, ' ')
    .trim();

function cleanValues(field: Field, texts: string[]): string[] {
  const values = WITH_PARAGRAPHS.includes(field)
    ? texts.map((text) => withoutControls(text).replace(/\r\n?/g, '\n').trim())
    : texts.map(oneLine);
  // Each address must be a medium of its own, or it would not be withheld from other fields.
  const each = ADDRESSES.includes(field)
    ? values.flatMap((value) => value.split(BETWEEN_ADDRESSES))
    : values;
  return distinct(each.filter(Boolean));
}

/** Such as a IIIF manifest. Among the identifiers it would pass for a medium, and be withheld. */
const isDataFile = (value: string): boolean => isFile(value) && mediumAt(value).kind === 'other';

export function readingOf(
  { identifier: written = '', valuesOf, restrictions }: Selected,
  namespace: string,
  { defaultLanguage: language, mapping }: ReadOptions,
): Reading {
  const identifier = oneLine(written) || undefined;
  const warnings: string[] = [];
  let record: Described = {
    description: description({}),
    rights: noClaims(),
  };
  for (const field of FIELDS) {
    const startsWithId = field === 'identifiers' && !mapping?.fields?.identifiers;
    const texts = startsWithId ? [written, ...valuesOf(field)] : valuesOf(field);
    if (texts.length === 0) continue;
    const values = cleanValues(field, texts).filter(
      (value) => field !== 'identifiers' || value !== identifier || !isDataFile(value),
    );
    if (LINKS.includes(field) && !values.every(startsAsWebAddress)) {
      warnings.push(`a value for ${field} was left out, as it is no http:// or https:// address`);
    }
    record = withValues(
      record,
      field,
      values.map((value) => ({ value, language })),
    );
  }
  const described = filesAsMedia(record.description);
  const { resource } = record.rights;
  const access = cleanValues('rights', restrictions.access);
  const stated = new Set(resource);
  const unmapped = cleanValues('rights', [...restrictions.use, ...access]).filter(
    (text) => !stated.has(text),
  );
  return {
    identifier,
    namespace,
    content: { kind: 'resource', description: described },
    rights: { ...record.rights, resource: [...resource, ...unmapped.map(restrictingOnly)], access },
    warnings,
  };
}
