// The right answers over test/fixtures/docstore/. A study goes by its line in the file.

/** Line, datestamp, sets in order, and status. */
export const HEADERS = [
  [
    1,
    '2024-02-10T08:15:30Z',
    'language:fi language:en openaire_data source:Alpha topic:mobility topic:everyday_life',
  ],
  [2, '2024-03-01T00:00:00Z', 'language:en openaire_data source:Alpha'],
  [
    3,
    '2024-04-02T03:00:00Z',
    'language:en openaire_data source:Alpha topic:everyday_life',
    'deleted',
  ],
  [4, '2024-03-10T12:00:00Z', 'language:de openaire_data source:Hub'],
  [5, '2024-03-15T10:30:00Z', 'language:sv source:Beta topic:everyday_life'],
  [6, '2024-03-20T14:45:10Z', 'language:en openaire_data source:Beta'],
  [7, '2024-03-15T10:30:00Z', 'language:sv language:fi openaire_data source:Beta topic:mobility'],
  [8, '2024-03-15T10:30:00Z', 'language:en language:el openaire_data'],
  [9, '2024-03-15T10:30:00Z', 'language:en openaire_data'],
  [10, '2024-04-02T03:00:01Z', 'language:fr source:Beta', 'deleted'],
  [11, '2022-06-30T23:59:59Z', 'language:fi openaire_data source:Alpha'],
  [12, '2024-03-31T23:59:59Z', 'source:Hub topic:everyday_life'],
];

export const ALL = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
export const LIVE = [1, 2, 4, 5, 6, 7, 8, 9, 11, 12];
export const OPENAIRE = [1, 2, 3, 4, 6, 7, 8, 9, 11];

/** Arguments and members. As `oai_datacite`, a list has only those that are in `OPENAIRE`. */
export const LISTS = [
  ['', ALL],
  ['set=language', [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]],
  ['set=language:de', [4]],
  ['set=language:el', [8]],
  ['set=language:en', [1, 2, 3, 6, 8, 9]],
  ['set=language:fi', [1, 7, 11]],
  ['set=language:fr', [10]],
  ['set=language:sv', [5, 7]],
  ['set=openaire_data', OPENAIRE],
  ['set=source', [1, 2, 3, 4, 5, 6, 7, 10, 11, 12]],
  ['set=source:Alpha', [1, 2, 3, 11]],
  ['set=source:Beta', [5, 6, 7, 10]],
  ['set=source:Hub', [4, 12]],
  ['set=source:Delta', []],
  ['set=source:Epsilon', []],
  ['set=topic', [1, 3, 5, 7, 12]],
  ['set=topic:mobility', [1, 7]],
  ['set=topic:everyday_life', [1, 3, 5, 12]],
  ['set=topic:planned', []],
  ['set=language:it', []],
  ['set=source:Gamma', []],
  ['set=source:alpha', []],
  ['set=unknown', []],
  ['from=2024-03-01', [2, 3, 4, 5, 6, 7, 8, 9, 10, 12]],
  ['until=2024-02-29', [1, 11]],
  ['from=2024-03-01&until=2024-03-31', [2, 4, 5, 6, 7, 8, 9, 12]],
  ['from=2024-03-15&until=2024-03-15', [5, 7, 8, 9]],
  ['from=2024-03-15T10:30:00Z&until=2024-03-15T10:30:00Z', [5, 7, 8, 9]],
  ['from=2024-03-15T10:30:01Z', [3, 6, 10, 12]],
  ['until=2024-03-15T10:29:59Z', [1, 2, 4, 11]],
  ['from=2024-04-01', [3, 10]],
  ['from=2024-04-03', []],
  ['from=2024-03-01&until=2024-03-31&set=source:Beta', [5, 6, 7]],
];

export const SETS = [
  ['language', 'Language'],
  ...['de', 'el', 'en', 'fi', 'fr', 'sv'].map((code) => [`language:${code}`, `Language ${code}`]),
  ['openaire_data', 'OpenAIRE'],
  ['source', 'Source archive'],
  ['source:Alpha', 'Alpha Data Archive', 'Studies harvested from Alpha'],
  ['source:Beta', 'Beta Data Service'],
  ['source:Hub', 'Regional Hub', 'Studies relayed by the hub & its partners'],
  ['topic', 'Topics', 'Hand-picked groups of studies'],
  ['topic:mobility', 'Mobility', 'Travel to work and school'],
  ['topic:everyday_life', 'Everyday life'],
  ['topic:planned', 'Planned studies', 'Names only a study that does not exist'],
];

/** Line, identifier type, identifier, publisher, year, and issued dates. */
export const DATACITE = [
  [1, 'DOI', '10.5072/alpha-a1001', 'Alpha Data Archive', '2023', ['2023-02-01', '2023-04-05']],
  [2, 'DOI', '10.5072/alpha-a1002', 'Alpha Data Archive', '2020', []],
  [4, 'Handle', '20.500.99999/delta-5', 'Delta Datenzentrum', '2015', []],
  [6, 'URN', 'urn:example:beta:B6', 'Beta Data Service', '2017', ['2017-09-01T00:00:00Z']],
  [7, 'URN', 'urn:example:beta:B7', 'Beta datatjänst', '2020', []],
  [8, 'ARK', 'ark:/99999/fk4gamma8', 'Gamma Repository', '1991', []],
  [9, 'DOI', '10.5072/gamma-9', '(:unav)', undefined, []],
  [11, 'DOI', '10.5072/alpha-a0011', 'Alfa-tietoarkisto', '1999', ['1999-11-30']],
];

export const DC_ELEMENTS =
  'identifier title creator publisher description subject language date rights coverage type';

/** Line, and how many there are of each of `DC_ELEMENTS`. */
export const DC_COUNTS = [
  [1, '6 2 2 2 2 2 2 2 2 2 1'],
  [2, '1 1 1 0 0 0 1 1 0 0 1'],
  [4, '1 1 1 1 0 0 1 1 0 0 1'],
  [5, '2 1 1 0 0 0 1 1 0 0 1'],
  [6, '3 1 1 1 0 2 1 1 0 1 1'],
  [7, '1 2 1 2 0 1 2 1 0 0 1'],
  [8, '2 2 1 0 1 0 2 1 0 0 1'],
  [9, '1 1 0 0 0 0 1 0 0 0 1'],
  [11, '1 1 1 0 0 0 1 1 0 0 1'],
  [12, '0 0 0 0 1 0 0 0 0 0 1'],
];

/** Outermost first: the four children, then `harvestDate` and `altered`. */
export const CHAIN_OF_4 = [
  'https://hub.example.org/oai oai:hub.example.org:77 2024-03-08T09:00:00Z ddi:codebook:2_5 2024-03-10T11:59:58Z true',
  'https://beta.example.org/oai oai:beta.example.org:mirror-5 2024-02-01T07:00:00Z ddi:codebook:2_5 2024-03-08T08:59:00Z false',
  'https://delta.example.org/oai oai:delta.example.org:5 2023-10-10 http://www.icpsr.umich.edu/DDI 2024-02-01T06:30:00Z true',
];

const PUBLISHERS = [
  ['https://alpha.example.org/v0/oai', 3, 2],
  ['https://beta.example.org/oai', 4, 3],
  ['https://gamma.example.org/oai', 2, 2],
  ['https://hub.example.org/oai', 2, 2],
];

export const GAUGES = [
  'records_total 12.0',
  'records_total_without_deleted 10.0',
  'publishers_total 4.0',
  ...PUBLISHERS.flatMap(([url, all, live]) => [
    `publishers_counts{publisher="${url}"} ${all}.0`,
    `publishers_counts_without_deleted{publisher="${url}"} ${live}.0`,
  ]),
];
