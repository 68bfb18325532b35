import type { StoredRecord } from '../loaders/records.js';
import { describe, type Content } from '../model/content.js';
import { description, type Description } from '../model/description.js';
import { servedIdentifier, type Repository } from '../model/repository.js';
import { recogniseStatement } from '../model/rights/statements.js';
import { statementOf } from '../model/rights/claims.js';
import { formatTime } from '../model/time.js';
import { dataProviderOf } from '../model/values/data-provider.js';
import { landingPageOf } from '../model/values/landing-page.js';
import { resourceTypeOf } from '../model/values/resource-type.js';
import { thumbnailOf } from '../model/values/thumbnail.js';
import { yearOf } from '../model/values/year.js';
import type { Record } from '../schema/record.js';
import type { RightsStatement } from '../schema/rights.js';

const NOTHING = description({});

function statementFor(uri: string | undefined): RightsStatement | undefined {
  return uri === undefined ? undefined : (recogniseStatement(uri) ?? { uri, label: uri });
}

/** A stored record as the schema's `Record`. Getters, so that a query pays only for what it asks. */
export class RecordView implements Record {
  readonly identifier: string;
  readonly sourceName?: string;
  readonly sourceIdentifier?: string;
  readonly deleted: boolean;
  private described?: Description;

  constructor(
    readonly stored: StoredRecord,
    repository: Repository,
  ) {
    this.identifier = servedIdentifier(stored.id, repository);
    this.sourceName = stored.source;
    this.sourceIdentifier = stored.sourceIdentifier;
    this.deleted = stored.deleted;
  }

  private get content(): Content | undefined {
    return this.stored.body?.content;
  }

  private get description(): Description {
    return (this.described ??= this.content ? describe(this.content) : NOTHING);
  }

  get source(): Record['source'] {
    return this.sourceName === undefined ? undefined : { name: this.sourceName };
  }

  get datestamp(): Record['datestamp'] {
    return formatTime(this.stored.datestamp);
  }

  get kind(): Record['kind'] {
    return this.content?.kind;
  }

  get provenance(): Record['provenance'] {
    return this.stored.body?.provenance ?? [];
  }

  get titles(): Record['titles'] {
    return this.description.titles;
  }

  get creators(): Record['creators'] {
    return this.description.creators;
  }

  get contributors(): Record['contributors'] {
    return this.description.contributors;
  }

  get subjects(): Record['subjects'] {
    return this.description.subjects;
  }

  get abstracts(): Record['abstracts'] {
    return this.description.abstracts;
  }

  get publishers(): Record['publishers'] {
    return this.description.publishers;
  }

  get dataProvider(): Record['dataProvider'] {
    return this.content && dataProviderOf(this.content, this.description);
  }

  get dates(): Record['dates'] {
    return this.description.dates;
  }

  get year(): Record['year'] {
    return this.content && yearOf(this.content, this.description);
  }

  get places(): Record['places'] {
    return this.description.places;
  }

  get types(): Record['types'] {
    return this.description.types;
  }

  get resourceType(): Record['resourceType'] {
    return this.content && resourceTypeOf(this.content);
  }

  get forms(): Record['forms'] {
    return this.description.formats;
  }

  get languages(): Record['languages'] {
    return this.description.languages;
  }

  get identifiers(): Record['identifiers'] {
    return this.description.identifiers;
  }

  get landingPage(): Record['landingPage'] {
    return landingPageOf(this.stored, this.description);
  }

  get links(): Record['links'] {
    return this.description.links;
  }

  get relations(): Record['relations'] {
    return this.description.relations;
  }

  get rightsNotes(): Record['rightsNotes'] {
    return this.description.rightsNotes;
  }

  get rights(): Record['rights'] {
    return statementFor(this.stored.body?.tier.statement);
  }

  get access(): Record['access'] {
    return this.stored.body?.tier.access;
  }

  get rightsRule(): Record['rightsRule'] {
    return this.stored.body?.tier.rule;
  }

  get accessChanged(): Record['accessChanged'] {
    return this.stored.body?.tier.tierChanged ?? false;
  }

  get embargoEnd(): Record['embargoEnd'] {
    const end = this.stored.body?.embargoEnd;
    return end === undefined ? undefined : formatTime(end);
  }

  get thumbnail(): Record['thumbnail'] {
    return this.content && thumbnailOf(this.content);
  }

  get media(): Record['media'] {
    return this.description.media.map((each) => ({
      ...each,
      rights: statementFor(statementOf(each)),
    }));
  }

  get withheldMediaCount(): Record['withheldMediaCount'] {
    return this.stored.body?.withheldMedia ?? 0;
  }

  get study(): Record['study'] {
    return this.content?.kind === 'study' ? this.content.study : undefined;
  }

  get dataset(): Record['dataset'] {
    return this.content?.kind === 'dataset' ? this.content : undefined;
  }

  get museumObject(): Record['museumObject'] {
    return this.content?.kind === 'museum-object' ? this.content.object : undefined;
  }

  get archivalUnit(): Record['archivalUnit'] {
    return this.content?.kind === 'archival-unit' ? this.content.unit : undefined;
  }
}
