import type { Content } from '../content.js';
import type { Description } from '../description.js';
import type { Field } from '../fields.js';
import { groupBy } from '../lists.js';
import type { StudyField, StudySupplement } from '../study.js';
import type { Change } from './rule.js';

// A study's description is only a view of its own fields, so changes are carried back to those.

type StudyContent = Content & { kind: 'study' };
type ListName = StudyField | keyof StudySupplement;
type Item = Record<string, string | undefined>;

interface StudyLists {
  /** The study's lists that give the field's values. */
  lists?: ListName[];
  /** The one that takes new values. */
  addTo?: StudyField;
  /** The keys that may hold an item's text, in the order in which `describeStudy` tries them. */
  keys?: string[];
  /** The lists cannot hold all that the field may, so the study keeps this part of its description. */
  kept?: keyof Description;
}

const LINKS: StudyLists = {
  lists: ['studyUris', 'documentUris'],
  addTo: 'studyUris',
  kept: 'links',
};

const LISTS_BY_FIELD: Record<Field, StudyLists> = {
  titles: {
    lists: [
      'studyTitles',
      'parallelStudyTitles',
      'documentTitles',
      'subtitles',
      'alternativeTitles',
    ],
    addTo: 'studyTitles',
  },
  creators: { lists: ['principalInvestigators'], addTo: 'principalInvestigators' },
  contributors: { lists: ['fundingAgencies'], kept: 'contributors' },
  subjects: {
    lists: ['keywords', 'classifications'],
    addTo: 'keywords',
    keys: ['description', 'value'],
  },
  abstracts: { lists: ['abstracts'], addTo: 'abstracts' },
  publishers: { lists: ['distributors', 'publishers'], addTo: 'publishers' },
  dates: {
    lists: ['publicationYears', 'distributionDates', 'publicationDates'],
    addTo: 'publicationYears',
    keys: ['value', 'distributionDate'],
  },
  places: {
    lists: ['studyAreaCountries', 'geographicCoverages'],
    addTo: 'geographicCoverages',
    kept: 'places',
  },
  types: { kept: 'types' },
  forms: { kept: 'formats' },
  languages: { kept: 'languages' },
  identifiers: { lists: ['identifiers'], addTo: 'identifiers' },
  links: LINKS,
  relations: { lists: ['relatedPublications'], keys: ['identifier', 'value'], kept: 'relations' },
  dataProvider: { kept: 'dataProvider' },
  landingPage: LINKS,
  thumbnail: {},
  media: {},
  rights: {
    lists: ['dataCollectionCopyrights', 'dataAccess', 'specialPermissions'],
    addTo: 'dataCollectionCopyrights',
  },
};

function changedItems(items: Item[], keys: string[], changes: Change[]): Item[] {
  const table = new Map(changes.map(({ before, after }) => [before, after]));
  return items.flatMap((item) => {
    const key = keys.find((each) => item[each] !== undefined);
    const after = key === undefined ? undefined : table.get(item[key]);
    return key !== undefined && after ? after.map((text) => ({ ...item, [key]: text })) : [item];
  });
}

/** `description` is the study's own, with these changes made. */
export function changedStudy(
  content: StudyContent,
  description: Description,
  changes: Change[],
): Content {
  const study = { ...content.study };
  const supplement = content.supplement && { ...content.supplement };
  const altered = { ...content.altered };
  for (const together of groupBy(
    changes,
    ({ rule, field }) => `${String(rule)} ${field}`,
  ).values()) {
    const {
      lists = [],
      addTo,
      keys = ['value'],
      kept,
    } = LISTS_BY_FIELD[together[0]?.field ?? 'media'];
    for (const name of lists) {
      const owner = (name in study ? study : supplement) as Record<string, Item[]> | undefined;
      if (owner) owner[name] = changedItems(owner[name] ?? [], keys, together);
    }
    const added = together
      .filter(({ before }) => before === undefined)
      .flatMap(({ after, language }) => after.map((value) => ({ value, language })));
    if (addTo) Object.assign(study, { [addTo]: [...study[addTo], ...added] });
    if (kept) Object.assign(altered, { [kept]: description[kept] });
  }
  return { ...content, study, supplement, altered };
}
