// Records in each format, each known by its title.
import { at, CC_BY, record as lido, stating } from '../formats/lido-records.js';

export const rendition = (url, type = '', more = '') =>
  at(`resourceRepresentation${type && ` type="${type}"`}`, at('linkResource', url), more);

export const imageSet = (statement, ...renditions) =>
  at('resourceSet', ...renditions, at('rightsResource', stating(statement)));

export const object = (title, parts = {}) =>
  lido({
    ids: at('lidoRecID type="local"', title),
    titles: at('titleSet/appellationValue', title),
    recordWrap: at('recordRights', stating(CC_BY)),
    ...parts,
  });

export const objects = (...records) => `<lidoWrap>${records.join('')}</lidoWrap>`;

export const dataset = (title, inside) =>
  `<resource xmlns="http://datacite.org/schema/kernel-4"><titles><title>${title}</title></titles>${inside}</resource>`;

export const study = (title, { titleStatement = '', citation = '', more = '' }) =>
  `<codeBook xmlns="ddi:codebook:2_5"><stdyDscr><citation><titlStmt><titl>${title}</titl><IDNo>${title}</IDNo>${titleStatement}</titlStmt>${citation}</citation>${more}</stdyDscr></codeBook>`;
