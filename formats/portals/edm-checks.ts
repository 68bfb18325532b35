import { dataProviderOf } from '../../model/values/data-provider.js';
import { languageCodesOf } from '../../model/values/languages.js';
import { COVERAGE } from '../dc/terms.js';
import { deliverableMedia, edmTypeOf, ownTypesOf, viewsAmong } from './edm-values.js';
import { europeanaRights } from './europeana-rights.js';
import { hasText, isWritten } from './portal-record.js';
import type { Check } from './portal-writer.js';

/** What Europeana's schema and Schematron demand of a provider's record. */
export const EDM_CHECKS: Check[] = [
  {
    rule: 'rights',
    message: 'It has no rights statement for the digital object.',
    mend: 'Give the source "default-rights", or map the wording under "rights".',
    passes: ({ statement }) => statement !== undefined,
  },
  {
    rule: 'rights-accepted',
    message: 'Europeana does not accept its rights statement.',
    mend: 'Agree on another with the partner, and use { map: rights, values: { … } }.',
    passes: ({ statement }) => statement === undefined || europeanaRights(statement) !== undefined,
  },
  {
    rule: 'data-provider',
    message: 'It does not name the institution that holds the object.',
    mend: 'Use { add: dataProvider, value: … }.',
    passes: ({ content, about }) => isWritten(dataProviderOf(content, about)),
  },
  {
    rule: 'title',
    message: 'It has neither a title nor a description.',
    mend: 'Select one with "titles" under "fields".',
    passes: ({ about }) =>
      hasText(about.titles) ||
      hasText(about.abstracts.filter(({ type }) => type !== 'TableOfContents')),
  },
  {
    rule: 'subject',
    message: 'It has no subject, type, place or period.',
    mend: 'Use { add: types, value: … } or { add: subjects, value: … }.',
    passes(record) {
      const { subjects, places, dates } = record.about;
      const periods = dates.filter(({ type }) => type === COVERAGE);
      return [subjects, ownTypesOf(record), places, periods].some(hasText);
    },
  },
  {
    rule: 'type',
    message: 'It does not show whether it is a text, an image, a sound, a video or a 3D model.',
    mend: 'Use { add: types, value: IMAGE }, or TEXT, SOUND, VIDEO or 3D.',
    passes: (record) => edmTypeOf(record) !== undefined,
  },
  {
    rule: 'language',
    message: 'It is a text, and names no language.',
    mend: 'Use { add: languages, value: … }.',
    passes: (record) => edmTypeOf(record) !== 'TEXT' || languageCodesOf(record.about).length > 0,
  },
  {
    rule: 'shown-at-or-by',
    message: 'It has neither a page at the partner nor an open file.',
    mend: 'Select the page with "landingPage" under "fields".',
    passes: (record) =>
      viewsAmong(deliverableMedia(record)).length > 0 || record.landingPage !== undefined,
  },
];
