// What the stores in `fixtures/stores` were written from, by source.
import { dc, deleted, record, response, titled } from '../support/records.js';

export const CC_BY = 'https://creativecommons.org/licenses/by/4.0/';
export const OLD_PARTNER_PORT = 18_471;

export const scan = (name) => `https://archive.example.org/scans/${name}.jpg`;

const unit = (id, notes = '', ...below) =>
  `<c id="${id}" level="file"><did><unittitle>${id}</unittitle><dao xlink:type="simple" xlink:href="${scan(id)}"/></did>${notes}${below.join('')}</c>`;

const fonds = (id, terms, ...units) =>
  `<ead xmlns="urn:isbn:1-931666-22-9" xmlns:xlink="http://www.w3.org/1999/xlink"><eadheader><eadid>${id}</eadid><filedesc><titlestmt><titleproper>Guide</titleproper></titlestmt></filedesc></eadheader>
<archdesc level="fonds"><did><unittitle>${id}</unittitle></did><userestrict><p>${terms}</p></userestrict><dsc>${units.join('\n')}</dsc></archdesc></ead>`;

const artefact = (id, validity = '') =>
  `<lido xmlns="http://www.lido-schema.org"><lidoRecID>${id}</lidoRecID><descriptiveMetadata xml:lang="en"><objectIdentificationWrap><titleWrap><titleSet><appellationValue>${id}</appellationValue></titleSet></titleWrap></objectIdentificationWrap></descriptiveMetadata>
<administrativeMetadata xml:lang="en"><resourceWrap><resourceSet><resourceRepresentation><linkResource>${scan(id)}</linkResource></resourceRepresentation><rightsResource><rightsType><conceptID>${CC_BY}</conceptID></rightsType>${validity}</rightsResource></resourceSet></resourceWrap></administrativeMetadata></lido>`;

const CLOSED = '<accessrestrict><p>Closed until 2090.</p></accessrestrict>';

export const INPUTS = {
  archive: `<all>${[
    fonds('harbour', CC_BY, unit('minutes'), unit('staff', CLOSED, unit('payroll'))),
    fonds('prose', `The licence ${CC_BY} does not cover the photographs.`, unit('launch')),
    fonds('open', CC_BY, unit('charts', '', unit('estuary'))),
  ].join('\n')}</all>`,
  museum: `<all>${[
    artefact('jug'),
    artefact('future', '<rightsDate><earliestDate>2090-01-01</earliestDate></rightsDate>'),
  ].join('\n')}</all>`,
  library: response([
    titled('plain'),
    titled('taken-down'),
    titled('ruled'),
    deleted('gone'),
    record('untitled', dc({ creator: 'Harbour Board' })),
    titled('twice', 'One version'),
    titled('twice', 'Another version'),
    record(
      'closed',
      dc({ title: 'Closed', rights: [CC_BY, 'info:eu-repo/semantics/closedAccess'] }),
    ),
  ]),
  reserved: dc({ identifier: 'reserved', title: 'Tide tables', rights: 'All Rights Reserved' }),
};
