import { join } from 'node:path';
import { writeFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { explain } from '../../curation/explain/explain.js';
import { reprocess } from '../../curation/reprocess.js';
import { resolve } from '../../curation/quarantine/resolve.js';
import { listRulings } from '../../curation/ruling-log.js';
import { lift, rule } from '../../curation/rulings.js';
import { openSets } from '../../sets/open-sets.js';
import { createLogger } from '../../telemetry/logger.js';
import * as lido from '../formats/lido-records.js';
import { callSheaf } from '../support/call-sheaf.js';
import { newStore } from '../support/own-stores.js';
import { record, response } from '../support/records.js';
import { tempFolder } from '../support/sheaf.js';

export { CC0, CC_BY, IN_COPYRIGHT } from '../formats/lido-records.js';
export const PROSE = 'Ask the museum';

export const imageOf = (name) => `https://media.example.org/${name}.jpg`;

/** A LIDO record with one image. With `title: ''` it has no title. */
export function artefact(
  id,
  rights,
  { title = `Title of ${id}`, image = imageOf(id), ...more } = {},
) {
  return lido.prefixed(
    lido.record({
      ids: `<lidoRecID type="local">${id}</lidoRecID>`,
      titles: title && lido.at('titleSet/appellationValue', title),
      resources: lido.resourceSet(image, rights),
      ...more,
    }),
  );
}

/** A response with artefacts: `{ a: CC_BY }`. */
export const museum = (rightsById, datestamp?) =>
  response(
    Object.entries(rightsById).map(([id, rights]) =>
      record(id, artefact(id, rights), { datestamp }),
    ),
  );

/** A component of a finding aid, with a scan. */
export const unit = (
  id,
  rights,
  { title = `Title of ${id}`, image = imageOf(id) } = {},
  ...below
) =>
  `<c id="${id}"><did><unittitle>${title}</unittitle><dao xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="${image}"/></did><userestrict><p>${rights}</p></userestrict>${below.join('')}</c>`;

/** A DataCite record with an open licence that is available from a date. */
export const dataset = (available, { title = 'Title of d', image = imageOf('d') } = {}) =>
  `<resource xmlns="http://datacite.org/schema/kernel-4">
  <identifier identifierType="DOI">10.5072/d</identifier>
  <creators><creator><creatorName>Example Institute</creatorName></creator></creators>
  <titles><title>${title}</title></titles><publisher>Example Service</publisher><publicationYear>2021</publicationYear>
  <dates><date dateType="Available">${available}</date></dates>
  <relatedIdentifiers><relatedIdentifier relatedIdentifierType="URL" relationType="HasPart">${image}</relatedIdentifier></relatedIdentifiers>
  <rightsList><rights rightsURI="${lido.CC0}"/></rightsList></resource>`;

export async function all(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

/** `newStore`, with a curator. Each act happens a minute after the last. */
export async function curatedStore(kind?) {
  const store = await newStore(kind);
  const { writer, reader, tick } = store;
  const sets = await openSets({ namedSources: true, logger: createLogger('silent') });
  onTestFinished(() => sets.close());
  const later = (act) => (tick(), act());
  return {
    ...store,
    sets,
    rule: (identifier, kind, more = {}) => later(() => rule(writer, { identifier, kind, ...more })),
    lift: (identifier, ...kinds) =>
      later(() => lift(writer, { identifier, kinds: kinds.length > 0 ? kinds : undefined })),
    resolve: (filter, { xml = undefined, ...more } = {}) => {
      const correction = xml && { name: 'fixed.xml', chunks: [Buffer.from(xml)] };
      return later(() => resolve(writer, { filter, correction, ...more }));
    },
    /** `declared` is all that `sheaf.yaml` says. */
    reprocess: (declared = {}, options = {}) =>
      later(() => reprocess(writer, { given: () => ({ flags: {}, declared }), ...options })),
    explain: (identifier, source?) =>
      explain(writer.tables, { store: reader, sets }, { identifier, source }),
    rulings: (filter = {}) => all(listRulings(writer.tables, filter)),
    /** By the partner's identifier: `deleted`, or the tier and its rule. */
    async tiers() {
      const tierOf = ({ body }) => (body ? `${body.tier.access} ${body.tier.rule}` : 'deleted');
      const records = await store.records();
      return Object.fromEntries(records.map((each) => [each.sourceIdentifier, tierOf(each)]));
    },
    /** The partner's identifiers of the records whose datestamps `act` moves. */
    async restampedBy(act) {
      const before = new Map((await store.records()).map(({ id, datestamp }) => [id, datestamp]));
      await act();
      const moved = (await store.records()).filter(
        (each) => before.get(each.id) !== each.datestamp,
      );
      return moved.map(({ sourceIdentifier }) => sourceIdentifier).sort();
    },
  };
}

/** A folder in which commands run. `xml` has been imported as the source `museum`. */
export async function curatedFolder(xml, files = {}) {
  const cwd = tempFolder({ 'input.xml': xml, ...files });
  const run = (...args) => callSheaf(args, { cwd });
  const json = async (...args) => JSON.parse((await run(...args, '--json')).stdout);
  expect((await json('import', 'input.xml', '--source', 'museum')).status).not.toBe('failed');
  return { cwd, run, json, write: (name, content) => writeFileSync(join(cwd, name), content) };
}
