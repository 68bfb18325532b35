import { newStore } from './own-stores.js';

/** The live records, each before its components, in document order. */
async function recordsIn(store) {
  const { entries } = await store.list({ filter: { deleted: 'EXCLUDE' }, limit: 10_000 });
  const below = async (record, rootName, parentKey?) => {
    const key = record.sourceIdentifier.slice(rootName.length + 1) || undefined;
    const found = [{ ...record, ...record.body, ...record.body.content, key, parentKey }];
    const [page] = await store.children([{ parentId: record.id, limit: 10_000 }]);
    for (const child of page.entries) found.push(...(await below(child.record, rootName, key)));
    return found;
  };
  const root = entries.find(({ record }) => !record.parentId)?.record;
  return root ? below(root, root.sourceIdentifier) : [];
}

/** Imports one finding aid into a new store, and gives all that the public then sees of it. */
export async function publishFindingAid(input, { takeDown = undefined, ...settings } = {}) {
  const { reader, writer, load, xml } = await newStore();
  const { warnings } = await load(input, { source: 'archive', settings });
  if (takeDown) {
    const { id } = (await recordsIn(reader)).find(({ key }) => key === takeDown);
    await writer.rule({ recordId: id, kind: 'takedown', reason: 'requested' });
  }
  const [findingAid, ...components] = await recordsIn(reader);
  const format = findingAid?.formats.find((prefix) => prefix.startsWith('ead'));
  const refusals = warnings.filter((warning) => warning.includes('quarantined'));
  return { findingAid, components, refusals, xml: format && (await xml(findingAid.id, format)) };
}

export const did = (title, more = '') => `<did><unittitle>${title}</unittitle>${more}</did>`;
export const c = (inside, attributes = '') => `<c ${attributes}>${inside}</c>`;

export const HEADER =
  '<eadheader><eadid url="https://example.org/aids/7">aid-7</eadid><filedesc><titlestmt>' +
  '<titleproper>Guide to the harbour records</titleproper></titlestmt>' +
  '<publicationstmt><publisher>Town Archive</publisher></publicationstmt></filedesc>' +
  '<profiledesc><langusage><language langcode="eng">English</language></langusage></profiledesc>' +
  '</eadheader>';

export const CONTROL =
  '<control><recordid>aid-3</recordid><representation href="https://example.org/aids/3"/>' +
  '<filedesc><titlestmt><titleproper>Guide to the mill records</titleproper></titlestmt></filedesc>' +
  '<maintenancestatus value="new"/>' +
  '<maintenanceagency><agencyname>County Archive</agencyname></maintenanceagency>' +
  '<languagedeclaration><language langcode="fin"/><script scriptcode="Latn"/></languagedeclaration>' +
  '<rightsdeclaration><citation href="https://creativecommons.org/publicdomain/zero/1.0/"/></rightsdeclaration>' +
  '<maintenancehistory><maintenanceevent><eventtype value="created"/><eventdatetime>2020</eventdatetime>' +
  '<agenttype value="machine"/><agent>Export</agent></maintenanceevent></maintenancehistory></control>';

export const ead2002 = (inside, header = HEADER) =>
  `<ead xmlns="urn:isbn:1-931666-22-9" xmlns:xlink="http://www.w3.org/1999/xlink">${header}<archdesc level="fonds">${inside}</archdesc></ead>`;

export const ead3 = (inside, control = CONTROL) =>
  `<ead xmlns="http://ead3.archivists.org/schema/">${control}<archdesc level="fonds">${inside}</archdesc></ead>`;

export const listing = (...components) =>
  `${did('Harbour Board')}<dsc>${components.join('')}</dsc>`;
