// Reads and writes any field of a description as a list of texts.

import type { Description, Link, Medium, MediumKind, Text } from './description.js';
import type { Field } from './fields.js';
import { distinct } from './lists.js';
import { bareDoi } from './openaire.js';
import { detailsOf, restrictingOnly, restrictionsIn, type RightsClaims } from './rights/claims.js';
import { isViewerAddress, startsAsWebAddress } from './values/addresses.js';
import { nextGroup } from './values/images.js';
import { kindByPath } from './values/medium-kind.js';

/** All that the fields are read from and written to. */
export interface Described {
  description: Description;
  rights: RightsClaims;
}

export interface FieldValue extends Text {
  /** The position, in `valuesOf`, of the value that it stands for. It keeps that one's details. */
  from?: number;
}

interface Accessor {
  read(description: Description): Text[];
  write(record: Described, values: FieldValue[]): Described;
}

const changed = (record: Described, lists: Partial<Description>): Described => ({
  ...record,
  description: { ...record.description, ...lists },
});

const textOf = ({ value, language }: FieldValue): Text =>
  language === undefined ? { value } : { value, language };

const formerOf = <Item>(items: Item[], { from }: FieldValue): Item | undefined =>
  from === undefined ? undefined : items[from];

type TextList = {
  [Name in keyof Description]-?: Description[Name] extends Text[] ? Name : never;
}[keyof Description];

/** `stale` are the details that were about the former text, and do not hold for another. */
function texts(name: TextList, stale: string[] = []): Accessor {
  return {
    read: (description) => description[name],
    write(record, values) {
      const items = values.map((each) => {
        const former = formerOf<Text>(record.description[name], each);
        if (!former) return textOf(each);
        if (former.value === each.value) return former;
        const details = Object.entries(former).filter(([key]) => !stale.includes(key));
        return { ...Object.fromEntries(details), value: each.value };
      });
      return changed(record, { [name]: items });
    },
  };
}

const identifiers: Accessor = {
  read: (description) => description.identifiers,
  write: (record, values) =>
    changed(record, {
      identifiers: values.map((each) => {
        const { value } = each;
        const type = bareDoi(value) ? 'DOI' : formerOf(record.description.identifiers, each)?.type;
        return type === undefined ? { value } : { value, type };
      }),
    }),
};

/** Only a web address can be a link, so any other value is left out. */
function links(isLandingPage: boolean): Accessor {
  const isOwn = (link: Link): boolean => (link.isLandingPage ?? false) === isLandingPage;
  return {
    read: (description) => description.links.filter(isOwn).map(({ url }) => ({ value: url })),
    write(record, values) {
      const all = record.description.links;
      const former = all.filter(isOwn);
      const own = values
        .filter(({ value }) => startsAsWebAddress(value))
        .map((each): Link => {
          const link = { ...formerOf(former, each), url: each.value };
          return isLandingPage ? { ...link, isLandingPage } : link;
        });
      const others = all.filter((link) => !isOwn(link));
      const ordered = isLandingPage ? [...own, ...others] : [...others, ...own];
      return changed(record, { links: distinct(ordered, ({ url }) => url) });
    },
  };
}

/** Image servers often give no extension, so what shows no other kind is an image. */
function kindOf(url: string): MediumKind {
  return kindByPath(url) ?? (isViewerAddress(url) ? 'other' : 'image');
}

function media(isPreview: boolean): Accessor {
  const isOwn = (medium: Medium): boolean => (medium.isPreview ?? false) === isPreview;
  return {
    read: (description) => description.media.filter(isOwn).map(({ url }) => ({ value: url })),
    write(record, values) {
      const all = record.description.media;
      const former = all.filter(isOwn);
      const known = new Map(all.map((medium) => [medium.url, medium]));
      // A new address may be a rendition of any medium, so it takes on the restrictions of each.
      const rights = restrictionsIn(distinct(all.map((medium) => medium.rights)).flat());
      let group = nextGroup(all);
      const own = values.map((each): Medium => {
        const url = each.value;
        const kept = known.get(url) ?? formerOf(former, each);
        const medium: Medium = { ...(kept ?? { kind: kindOf(url), group: group++, rights }), url };
        if (isPreview) medium.isPreview = true;
        else delete medium.isPreview;
        return medium;
      });
      const others = all.filter((medium) => !isOwn(medium));
      // An address in both fields is the full-size file, and must not be shown as a preview.
      const ordered = isPreview ? [...others, ...own] : [...own, ...others];
      return changed(record, { media: distinct(ordered, ({ url }) => url) });
    },
  };
}

const notes = texts('rightsNotes', ['uri']);

/** Each value is a claim. A claim whose text is gone no longer opens anything, but still restricts. */
const rights: Accessor = {
  read: (description) => description.rightsNotes,
  write(record, values) {
    const before = new Set(record.description.rightsNotes.map(({ value }) => value));
    const after = new Set(values.map(({ value }) => value));
    const losesAny = [...before].some((value) => !after.has(value));
    const kept = record.rights.resource.map((claim) =>
      losesAny && !after.has(detailsOf(claim).text) ? restrictingOnly(claim) : claim,
    );
    const resource = [...kept, ...[...after].filter((value) => !before.has(value))];
    return { ...notes.write(record, values), rights: { ...record.rights, resource } };
  },
};

const ENTITY_DETAILS = ['uri', 'matches', 'broader', 'position', 'born', 'died'];

const ACCESSORS: Record<Field, Accessor> = {
  titles: texts('titles'),
  creators: texts('creators'),
  contributors: texts('contributors'),
  subjects: texts('subjects', ENTITY_DETAILS),
  abstracts: texts('abstracts'),
  publishers: texts('publishers'),
  dates: texts('dates', ['fromYear', 'toYear']),
  places: texts('places', ENTITY_DETAILS),
  types: texts('types', ENTITY_DETAILS),
  forms: texts('formats'),
  languages: {
    read: (description) => description.languages.map((value) => ({ value })),
    write: (record, values) => changed(record, { languages: values.map(({ value }) => value) }),
  },
  identifiers,
  links: links(false),
  relations: texts('relations'),
  dataProvider: {
    read: ({ dataProvider }) => (dataProvider === undefined ? [] : [{ value: dataProvider }]),
    write: (record, [first]) => changed(record, { dataProvider: first?.value }),
  },
  landingPage: links(true),
  thumbnail: media(true),
  media: media(false),
  rights,
};

/** A field's values. Hand them to `withValues`, changed or not, and each keeps its details. */
export function valuesOf({ description }: Described, field: Field): FieldValue[] {
  return ACCESSORS[field].read(description).map((item, from) => ({ ...textOf(item), from }));
}

/** A copy of the record in which the field has just these values. No restriction is ever lost. */
export function withValues(record: Described, field: Field, values: FieldValue[]): Described {
  return ACCESSORS[field].write(record, values);
}
