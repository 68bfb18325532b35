import { lidoReader } from '../../formats/lido/read.js';
import { lidoWriter } from '../../formats/lido/write.js';
import { publish } from '../../model/publish.js';
import { parseXml } from '../../xml/reader.js';

export const LIDO = 'http://www.lido-schema.org';
export const CC_BY = 'http://creativecommons.org/licenses/by/4.0/';
export const CC0 = 'http://creativecommons.org/publicdomain/zero/1.0/';
export const IN_COPYRIGHT = 'http://rightsstatements.org/vocab/InC/1.0/';

/** `at('a/b', x)` is `<a><b>x</b></a>`. A step may carry attributes, if they have no slash. */
export const at = (path, ...content) =>
  path
    .split('/')
    .reduceRight((inner, tag) => `<${tag}>${inner}</${tag.split(' ')[0]}>`, content.join(''));

export const stating = (uri) => at('rightsType/conceptID type="URI"', uri);
export const link = (url) => at('resourceRepresentation/linkResource', url);
export const resourceSet = (url, statement, more = '') =>
  at('resourceSet', link(url), more, at('rightsResource', stating(statement)));

/** A record with no namespace, in the schema's order. */
export function record({
  ids = '<lidoRecID type="local">obj-1</lidoRecID>',
  titles = at('titleSet/appellationValue', 'Jug'),
  identification = '',
  descriptive = '',
  workRights = '',
  recordWrap = '',
  resources = '',
} = {}) {
  return at(
    'lido',
    ids,
    at(
      'descriptiveMetadata xml:lang="en"',
      at('objectClassificationWrap/objectWorkTypeWrap/objectWorkType/term', 'vessel'),
      at('objectIdentificationWrap', at('titleWrap', titles), identification),
      descriptive,
    ),
    at(
      'administrativeMetadata xml:lang="en"',
      at('rightsWorkWrap/rightsWorkSet', workRights),
      at(
        'recordWrap',
        at('recordID type="local"', '1'),
        at('recordType/term', 'item'),
        at('recordSource/legalBodyName/appellationValue', 'Example Portal'),
        recordWrap,
      ),
      at('resourceWrap', resources),
    ),
  );
}

/** The same with its elements and attributes in the LIDO namespace. */
export const prefixed = (xml, prefix = 'lido') =>
  xml
    .replace(/<(\/?)(\w+)(?=[ >/])/g, `<$1${prefix}:$2`)
    .replace(/ (\w+)="/g, ` ${prefix}:$1="`)
    .replace(/^<[\w:]+/, `$& xmlns:${prefix}="${LIDO}"`);

export const read = (xml, options = {}) => lidoReader.read(parseXml(xml), options);

export const MEDIA_TAKEDOWN = { recordId: '1', kind: 'media-takedown', reason: 'Asked', madeAt: 0 };

/** What the public gets of a record: its body, the withheld addresses and its LIDO. */
export function published(xml, rulings = []) {
  const holding = { sourceName: 'museum', provenance: [], deleted: false, read: () => read(xml) };
  const { body, withheld } = publish([holding], rulings, () => ({}), 1);
  const original = { reader: 'lido', namespace: LIDO, isPart: false, root: () => parseXml(xml) };
  return { body, withheld, lido: lidoWriter.write({ content: body.content, withheld, original }) };
}
