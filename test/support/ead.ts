import { ead } from '../../formats/ead/index.js';
import { assemble, createSlot, isSlot } from '../../formats/parts.js';
import { publish } from '../../model/publish.js';
import { claimIds } from '../../xml/ids.js';
import { parseXml, readXml } from '../../xml/reader.js';
import { serialize } from '../../xml/write.js';

const [reader] = ead.readers;

async function split(input) {
  const parts = [];
  let root, place;
  const layout = {
    isRecord: (element) => reader.matches(element) && Boolean((root = element)),
    interrupts: () => false,
    treat: (element) => (reader.parts.isPart(element) ? 'detach' : 'keep'),
    boundary: () => '(?!)',
    detached(element) {
      const placed = (place ??= reader.parts.placer(root))(element);
      if (!placed) return;
      const last = element.parent.children.findLast((node) => node.local || node.trim());
      const slot = last?.local && isSlot(last) ? Number(last.attributes.n) : parts.length;
      if (slot === parts.length) element.parent.children.push(createSlot(element.parent, slot));
      parts.push({ ...placed, slot, at: element.contentStart, original: serialize(element) });
    },
  };
  for await (const events of readXml([Buffer.from(input)], layout)) void events;
  return [{ key: '', original: serialize(root) }, ...parts.sort((a, b) => a.at - b.at)];
}
export async function publishFindingAid(input, policy = {}) {
  const records = (await split(input)).map(({ original, context, ...place }) => {
    const reading = reader.read(parseXml(original), { part: context });
    const holding = { sourceName: 'test', provenance: [], deleted: false, read: () => reading };
    const { body, withheld } = publish([holding], [], () => policy, 0);
    const renderable = {
      content: body.content,
      withheld,
      original: {
        reader: reader.name,
        namespace: reading.namespace,
        isPart: Boolean(context),
        root: () => parseXml(original),
      },
    };
    const writer = ead.writers.find((each) => each.offers(renderable));
    return {
      ...place,
      internal: reading.internal,
      sourceIdentifier: reading.identifier,
      ...body,
      ...body.content,
      prefix: writer.prefix,
      xml: writer.write(renderable),
    };
  });
  const [findingAid, ...components] = records;
  const xmlWithout = (...keys) =>
    claimIds(
      assemble(
        '',
        findingAid.xml,
        components
          .filter(({ key }) => !keys.includes(key))
          .map((part) => ({ ...part, id: part.key, parentId: part.parentKey ?? '' })),
      ),
      new Set(),
    );
  if (findingAid.internal) return { components, refusals: [findingAid.internal] };
  return { refusals: [], findingAid, components, xml: xmlWithout(), xmlWithout };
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
