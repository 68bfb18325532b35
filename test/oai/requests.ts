import { idOf } from '../support/served-stores.js';

const LIST = 'verb=ListRecords&metadataPrefix=oai_dc';
const GET = 'verb=GetRecord&metadataPrefix=oai_dc&identifier=';

/** Over the twelve studies: a query, and the error that it gets. */
export const BAD_REQUESTS = Object.entries({
  badVerb: [
    '',
    'metadataPrefix=oai_dc',
    'verb=',
    'verb=identify',
    'verb=constructor',
    'verb=%3Cb%3E%0B%26x;',
    'verb=Identify&verb=Identify',
  ],
  badArgument: [
    'verb=Identify&set=language',
    'verb=Identify&resumptionToken=x',
    'verb=Identify&%3C%22%00=1',
    'verb=ListSets&metadataPrefix=oai_dc',
    'verb=ListMetadataFormats&metadataPrefix=oai_dc',
    'verb=ListMetadataFormats&identifier=',
    'verb=GetRecord&metadataPrefix=oai_dc',
    `verb=GetRecord&identifier=${idOf(1)}`,
    `${GET}a&identifier=a`,
    'verb=ListRecords',
    'verb=ListIdentifiers&set=language',
    'verb=ListRecords&metadataPrefix=',
    'verb=ListRecords&metadataPrefix=oai%20dc',
    'verb=ListRecords&resumptionToken=x&until=2000-01-01',
    ...[
      'metadataPrefix=oai_dc',
      'resumptionToken=x',
      'spec=topic',
      'set=',
      'set=a%20b',
      'set=topic:',
      'set=topic%0A',
      'from=',
      'from=2024',
      'from=2024-03',
      'from=2024-3-1',
      'from=2023-02-29',
      'from=0000-01-01',
      'from=2024-03-01T10:30Z',
      'from=2024-03-01T10:30:00',
      'from=2024-03-01T24:00:00Z',
      'from=2024-03-01T10:30:00.000Z',
      'until=2024-03-01T10:30:00%2B01:00',
      'from=2024-03-01&until=2024-03-02T00:00:00Z',
      'from=2024-03-02&until=2024-03-01',
    ].map((argument) => `${LIST}&${argument}`),
  ],
  badResumptionToken: [
    'verb=ListSets&resumptionToken=x',
    'verb=ListRecords&resumptionToken=',
    'verb=ListIdentifiers&resumptionToken=%22%3C%26nbsp;%09%0A%01',
    'verb=ListRecords&resumptionToken=cursor%3A0%26from%3ANone%26metadataPrefix%3Aoai_dc',
  ],
  cannotDisseminateFormat: [
    'verb=ListRecords&metadataPrefix=marc21',
    'verb=ListIdentifiers&metadataPrefix=constructor',
    'verb=ListRecords&metadataPrefix=OAI_DC',
    `verb=GetRecord&metadataPrefix=marc21&identifier=${idOf(1)}`,
  ],
  idDoesNotExist: [
    ...[
      'nothing',
      'invalid%22id',
      '%25zz%5B%23%23',
      '%20//a:b',
      '%00',
      '%FF',
      `oai:example.org:${idOf(1)}`,
    ].map((id) => GET + id),
    'verb=ListMetadataFormats&identifier=nothing',
  ],
  noRecordsMatch: [
    'set=lang',
    'set=language:en:x',
    'set=openaire_data:x',
    'from=9999-12-31',
    'until=0001-01-01',
  ].map((argument) => `${LIST}&${argument}`),
}).flatMap(([code, queries]) => queries.map((query) => [query, code]));

export const GOOD_REQUESTS = [
  'verb=Identify',
  'verb=ListSets',
  'verb=ListMetadataFormats',
  `verb=ListMetadataFormats&identifier=${idOf(5)}`,
  GET + idOf(1),
  GET + idOf(3),
  `${LIST}&from=0001-01-01&until=9999-12-31&set=language:fi`,
  'verb=ListIdentifiers&metadataPrefix=oai_ddi25&from=2024-04-01T00:00:00Z',
];
