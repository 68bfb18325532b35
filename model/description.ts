import type { Position } from './position.js';
import type { Claim } from './rights/claims.js';
import type { Years } from './values/date-text.js';
import type { Reckoning } from './values/date-years.js';

/** `language` is the partner's own tag; `normaliseLanguage` groups them. */
export interface Text {
  value: string;
  language?: string;
}

export interface Title extends Text {
  /** Such as `Subtitle` or `TranslatedTitle`. A main title has none. */
  type?: string;
}

/** The title of a component of a finding aid that has nothing else to be known by. */
export const UNTITLED = 'Untitled';

export interface Abstract extends Text {
  /**
   * DataCite's `oai_dc` gives a type, such as `Abstract`, as a description before the text. This is
   * that word.
   */
  heading?: Text;
  /** Such as `Methods` or `TableOfContents`. An abstract proper has none. */
  type?: string;
}

export interface Form extends Text {
  /** A size or a duration, as opposed to a material or a media type. */
  isExtent?: true;
}

export interface RightsNote extends Text {
  /** The address of the terms that the text names. */
  uri?: string;
}

/** A person or an organisation; `value` is the name. */
export interface Agent extends Text {
  role?: string;
  /** What weakens or narrows the attribution, such as `workshop of`. No output drops it. */
  qualifier?: string;
  affiliation?: string;
  /** A funder's awards, each as OpenAIRE's `info:eu-repo/grantAgreement/…`. */
  grants?: string[];
  uri?: string;
  /** The dates of birth and death, as written; for an organisation, of its start and end. */
  born?: string;
  died?: string;
}

export interface Term extends Text {
  /** The concept's own URI. */
  uri?: string;
  scheme?: string;
  schemeUri?: string;
  /** The URIs of the same concept in other vocabularies, and of broader concepts. */
  matches?: string[];
  broader?: string[];
}

/** A subject may be a person or a place, with what is known of that. */
export interface Subject extends Term, Pick<Agent, 'born' | 'died'>, Pick<Place, 'position'> {
  denotes?: 'agent' | 'place';
}

export interface Place extends Text {
  /** Its URI in a gazetteer. */
  uri?: string;
  position?: Position;
}

/**
 * `value` is the date as written. A reader gives years only where the format states them apart
 * from the text. Otherwise cleaning adds those that the text names.
 */
export interface DateText extends Text, Years, Reckoning {
  /**
   * What the date is of. A reader uses DataCite's word where one fits (`Issued`, `Created`,
   * `Copyrighted`, `Available`, `Submitted`, `Accepted`, `Updated`, `Coverage`), `Accessioned` for
   * a repository's day of deposit, and otherwise the partner's own, such as `Production`.
   */
  type?: string;
  /** The partner marks it as the date to sort and search by, as with MODS's `keyDate`. */
  isKey?: true;
}

export interface Identifier {
  value: string;
  /** The scheme or agency, such as `DOI`. */
  type?: string;
}

/** A page about the resource, landing page first. Never a medium. */
export interface Link {
  url: string;
  label?: string;
  /** The format marks it as the record's own page at the partner. */
  isLandingPage?: true;
  /** It leads to the record as XML, RDF or JSON, and not to a page for people. */
  isForMachines?: true;
}

/** Another resource; `value` is its identifier or its title. */
export interface Relation extends Text {
  /** Such as `IsCitedBy`. `IsDerivedFrom` is Dublin Core's `source`. */
  type?: string;
  identifierType?: string;
}

export type MediumKind = 'image' | 'audio' | 'video' | 'text' | 'other';

/** One address of a digital surrogate. Rights decide whether the public sees it. */
export interface Medium {
  url: string;
  kind: MediumKind;
  /** Renditions of one surrogate (thumbnail, master) share a number. */
  group: number;
  /** The partner's word for this rendition, such as `image_thumb`. */
  role?: string;
  /** The partner marks it as a preview. */
  isPreview?: true;
  label?: string;
  mediaType?: string;
  width?: number;
  height?: number;
  credit?: string;
  /** As read: what the partner says of this medium. Once published: see `statementOf`. */
  rights: Claim[];
}

/** What records of every kind have in common. Preferred values come first in each list. */
export interface Description {
  titles: Title[];
  creators: Agent[];
  contributors: Agent[];
  subjects: Subject[];
  abstracts: Abstract[];
  /** For objects and archival units, the holding institution. */
  publishers: Text[];
  dates: DateText[];
  places: Place[];
  types: Term[];
  /** Physical or digital form: extent, materials, media type. */
  formats: Form[];
  /** Languages of the resource itself, as written. `languageCodesOf` gives their codes. */
  languages: string[];
  identifiers: Identifier[];
  links: Link[];
  relations: Relation[];
  /** What the record says about rights, as written. */
  rightsNotes: RightsNote[];
  media: Medium[];
  /** The institution that holds the item, where the record names one. */
  dataProvider?: string;
  /** Set only by `publish`: the preview of a gated image that the source lets the public see. */
  gatedPreview?: string;
}

export function description(known: Partial<Description>): Description {
  return {
    titles: [],
    creators: [],
    contributors: [],
    subjects: [],
    abstracts: [],
    publishers: [],
    dates: [],
    places: [],
    types: [],
    formats: [],
    languages: [],
    identifiers: [],
    links: [],
    relations: [],
    rightsNotes: [],
    media: [],
    ...known,
  };
}
