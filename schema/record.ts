import 'reflect-metadata';
import { Field, ID, Int, ObjectType, registerEnumType } from 'type-graphql';
import { ArchivalUnit } from './archival-unit.js';
import { Dataset } from './dataset.js';
import { Agent, DateText, Identifier, Link, Relation, Term, Text, Title } from './description.js';
import { Medium } from './medium.js';
import { MuseumObject } from './museum-object.js';
import { OriginDescription } from './provenance.js';
import { Access, RightsRule, RightsStatement } from './rights.js';
import { Source } from './source.js';
import { Study } from './study.js';

export const RecordKind = {
  STUDY: 'study',
  RESOURCE: 'resource',
  DATASET: 'dataset',
  MUSEUM_OBJECT: 'museum-object',
  ARCHIVAL_UNIT: 'archival-unit',
} as const;
registerEnumType(RecordKind, {
  name: 'RecordKind',
  description: 'What a record describes, which decides the detail that it has.',
  valuesConfig: {
    STUDY: { description: 'A research study, from DDI or a DocStore. See `study`.' },
    RESOURCE: { description: 'Anything described in Dublin Core. It has no further detail.' },
    DATASET: { description: 'A research output described in DataCite. See `dataset`.' },
    MUSEUM_OBJECT: { description: 'An object described in LIDO. See `museumObject`.' },
    ARCHIVAL_UNIT: {
      description: 'An EAD finding aid or one of its components. See `archivalUnit`.',
    },
  },
});

@ObjectType({
  description:
    'One published description. Lists put preferred values first. A deleted record keeps only its identifiers, datestamp, source, sets and formats.',
  simpleResolvers: true,
})
export class Record {
  @Field(() => ID, { description: 'Our identifier, the same as in OAI-PMH. It never changes.' })
  identifier!: string;

  @Field(() => String, {
    nullable: true,
    description: 'The name of its source. With `sourceIdentifier`, a second key.',
  })
  sourceName?: string;

  @Field(() => String, { nullable: true, description: 'The identifier that the partner gave it.' })
  sourceIdentifier?: string;

  @Field(() => Source, { nullable: true, description: 'The partner that its content comes from.' })
  source?: Source;

  @Field(() => String, {
    description: 'When its public form last changed here, as `YYYY-MM-DDThh:mm:ssZ`.',
  })
  datestamp!: string;

  @Field(() => Boolean, { description: 'True if it was public once and no longer is.' })
  deleted!: boolean;

  @Field(() => RecordKind, { nullable: true, description: 'What it describes. Null when deleted.' })
  kind?: string;

  @Field(() => [OriginDescription], {
    description: 'The endpoints that it came through, nearest first. Empty for a bare file.',
  })
  provenance!: OriginDescription[];

  @Field(() => [Title], { description: 'Every title, in every language.' })
  titles!: Title[];

  @Field(() => [Agent], { description: 'Authors, investigators, makers or originators.' })
  creators!: Agent[];

  @Field(() => [Agent], { description: 'Others who had a part in it, such as funders.' })
  contributors!: Agent[];

  @Field(() => [Term], { description: 'Keywords and topics.' })
  subjects!: Term[];

  @Field(() => [Text], { description: 'Summaries and descriptions.' })
  abstracts!: Text[];

  @Field(() => [Text], {
    description: 'Who makes it available; for objects and archives, the holding institution.',
  })
  publishers!: Text[];

  @Field(() => String, {
    nullable: true,
    description: 'The institution that holds the item. Null unless the record tells.',
  })
  dataProvider?: string;

  @Field(() => [DateText], { description: 'Dates of the resource itself, not of this record.' })
  dates!: DateText[];

  @Field(() => Int, {
    nullable: true,
    description:
      'When it was made or issued, as the `YEAR` facet counts it: for a range, the first year. Negative for BCE, null when in doubt.',
  })
  year?: number;

  @Field(() => [Text], { description: 'Places that it covers or comes from.' })
  places!: Text[];

  @Field(() => [Text], { description: "What sort of thing it is, in the partner's words." })
  types!: Text[];

  @Field(() => String, {
    nullable: true,
    description:
      "What sort of thing it is, as a value of DataCite 4's `resourceTypeGeneral`, such as `Dissertation`. Null when in doubt.",
  })
  resourceType?: string;

  @Field(() => [Text], {
    description: 'Its physical or digital form: extent, materials, media type.',
  })
  forms!: Text[];

  @Field(() => [String], {
    description: 'Languages of the resource itself, not of its description.',
  })
  languages!: string[];

  @Field(() => [Identifier], { description: 'Identifiers of the resource itself, such as a DOI.' })
  identifiers!: Identifier[];

  @Field(() => String, {
    nullable: true,
    description:
      'Its own page at the partner: its Handle, ARK or URN, else its page, else its DOI. Always `http` or `https`, and never a file.',
  })
  landingPage?: string;

  @Field(() => [Link], { description: 'Pages about it, landing page first.' })
  links!: Link[];

  @Field(() => [Relation], { description: 'Other resources that it names.' })
  relations!: Relation[];

  @Field(() => [Text], { description: 'What the partner says about rights, as written.' })
  rightsNotes!: Text[];

  @Field(() => RightsStatement, {
    nullable: true,
    description: 'The statement that decided `access`. Null if none was recognised.',
  })
  rights?: RightsStatement;

  @Field(() => Access, {
    nullable: true,
    description: 'Whether it is open for reuse, with its media shown. Null when deleted.',
  })
  access?: string;

  @Field(() => RightsRule, {
    nullable: true,
    description: 'Which rule decided `access`. Null when deleted.',
  })
  rightsRule?: string;

  @Field(() => Boolean, {
    description: 'True if the operator gives this statement another tier than the usual one.',
  })
  accessChanged!: boolean;

  @Field(() => String, {
    nullable: true,
    description: "When the partner's embargo on the media ends (UTC), while it lasts.",
  })
  embargoEnd?: string;

  @Field(() => String, {
    nullable: true,
    description:
      'The address of a small image that stands for it. Null if it has none that may be shown.',
  })
  thumbnail?: string;

  @Field(() => [Medium], { description: 'The images and other files that may be shown.' })
  media!: Medium[];

  @Field(() => Int, { description: 'How many further files its rights keep from being shown.' })
  withheldMediaCount!: number;

  @Field(() => Study, { nullable: true, description: 'The detail of a `STUDY`; otherwise null.' })
  study?: Study;

  @Field(() => Dataset, {
    nullable: true,
    description: 'The detail of a `DATASET`; otherwise null.',
  })
  dataset?: Dataset;

  @Field(() => MuseumObject, {
    nullable: true,
    description: 'The detail of a `MUSEUM_OBJECT`; otherwise null.',
  })
  museumObject?: MuseumObject;

  @Field(() => ArchivalUnit, {
    nullable: true,
    description: 'The detail of an `ARCHIVAL_UNIT`; otherwise null.',
  })
  archivalUnit?: ArchivalUnit;
}
