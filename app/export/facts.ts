import type { Context } from '../../loaders/context.js';
import { servedIdentifier } from '../../model/repository.js';
import type { Facts } from '../../reports/export/formats.js';
import type { RecordView } from '../../resolvers/record-view.js';
import { enumName } from '../../schema/enum-members.js';
import { facetValues } from '../../search/facets.js';

/** The first columns of an export, spelled as the GraphQL API spells them. */
export function factsOf(record: RecordView, context: Context): Facts {
  const { identifier, datestamp, deleted, sourceIdentifier, kind, access, stored } = record;
  const values = stored.body && facetValues(stored.body);
  return {
    identifier,
    datestamp,
    deleted,
    source: record.sourceName,
    sourceIdentifier,
    kind: kind && enumName(kind),
    title: record.titles[0]?.value,
    year: record.year,
    language: values?.language,
    descriptionLanguage: values?.descriptionLanguage,
    access,
    rights: record.rights?.uri,
    sets: context.catalogue.setsOf(stored).map(({ spec }) => spec),
    parent: stored.parentId && servedIdentifier(stored.parentId, context.repository),
  };
}
