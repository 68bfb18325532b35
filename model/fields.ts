// The fields that an operator can name in `fields` and in rules.

/** Named as in GraphQL. */
export const FIELDS = [
  'titles',
  'creators',
  'contributors',
  'subjects',
  'abstracts',
  'publishers',
  'dates',
  'places',
  'types',
  'forms',
  'languages',
  'identifiers',
  'links',
  'relations',
  'dataProvider',
  'landingPage',
  'thumbnail',
  'media',
  'rights',
] as const;

export type Field = (typeof FIELDS)[number];
