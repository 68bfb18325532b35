// Inputs of awkward shapes: each has one thing very many times.

const DC =
  'xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/"';
export const STATEMENTS = [
  'https://creativecommons.org/licenses/by/4.0/',
  'http://rightsstatements.org/vocab/InC/1.0/',
];

export const times = (count: number, make: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => make(at)).join('');

export const record = (number: number, fields = '', about = ''): string =>
  `<record><header><identifier>oai:partner.example.org:${number}</identifier><datestamp>2024-01-01</datestamp></header><metadata><oai_dc:dc ${DC}><dc:title>Study ${number}</dc:title>${fields}</oai_dc:dc></metadata>${about}</record>\n`;

export const response = (records: string): string =>
  `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><responseDate>2024-01-02T00:00:00Z</responseDate><request>https://partner.example.org/oai</request><ListRecords>${records}</ListRecords></OAI-PMH>`;

const resourceSet = (at: number): string =>
  `<resourceSet><resourceRepresentation><linkResource>https://museum.example.org/media/page-${at}.jpg</linkResource></resourceRepresentation><resourceDescription>Page ${at}</resourceDescription><rightsResource><rightsType><conceptID>${STATEMENTS[at % 2]}</conceptID></rightsType></rightsResource></resourceSet>\n`;

/** One LIDO record, with every second medium in copyright. */
export const manyMedia = (count: number): string =>
  `<lido xmlns="http://www.lido-schema.org"><lidoRecID>album</lidoRecID><descriptiveMetadata xml:lang="en"><objectIdentificationWrap><titleWrap><titleSet><appellationValue>Album</appellationValue></titleSet></titleWrap></objectIdentificationWrap></descriptiveMetadata><administrativeMetadata xml:lang="en"><resourceWrap>${times(count, resourceSet)}</resourceWrap></administrativeMetadata></lido>`;

const link = (page: number): string =>
  `<linkResource>https://museum.example.org/media/${page}</linkResource>`;

/** One LIDO record that gives an address again and again, and has many links in one measured representation. */
export function repeatedLinks(count: number): string {
  const measured = times(
    count,
    (at) =>
      `${link(at)}<resourceMeasurementsSet><measurementType>depth</measurementType></resourceMeasurementsSet>`,
  );
  const again = times(count, (at) =>
    resourceSet(0).replace('</rightsResource>', `<creditLine>Gift ${at}</creditLine>$&`),
  );
  return manyMedia(1)
    .replace('</resourceRepresentation>', `${measured}$&`)
    .replace('</resourceWrap>', `${again}$&`);
}

/** One LIDO record whose every event has an actor for a rule to correct. */
export const manyEvents = (count: number): string =>
  manyMedia(1).replace(
    '</descriptiveMetadata>',
    `<eventWrap>${times(count, (at) => `<eventSet><event><eventType><term>Production</term></eventType><eventActor><actorInRole><actor><nameActorSet><appellationValue>Maker ${at}; Pupil ${at}</appellationValue></nameActorSet></actor></actorInRole></eventActor></event></eventSet>`)}</eventWrap></descriptiveMetadata>`,
  );

const file = (at: number): string =>
  `<dc:identifier>https://data.example.org/files/part-${at}.csv</dc:identifier><dc:description>Part ${at}</dc:description>`;

export const embargoedFiles = (count: number): string =>
  response(
    record(0, `<dc:date>info:eu-repo/date/embargoEnd/2099-01-01</dc:date>${times(count, file)}`),
  );

/** One Dublin Core record that every portal takes, with many values in each field. */
export const manyValues = (count: number): string =>
  response(
    record(
      0,
      `<dc:publisher>Harbour Press</dc:publisher><dc:type>Image</dc:type><dc:date>1901</dc:date><dc:rights>${STATEMENTS[0]}</dc:rights><dc:rights>info:eu-repo/semantics/openAccess</dc:rights>` +
        times(
          count,
          (at) =>
            `<dc:creator>Maker ${at}</dc:creator><dc:subject>Tide ${at}; Quay ${at}</dc:subject><dc:identifier>https://partner.example.org/items/${at}</dc:identifier><dc:relation>https://partner.example.org/${at}/</dc:relation>`,
        ),
    ),
  );

export const longHtml = (count: number): string =>
  response(
    record(
      0,
      `<dc:description><![CDATA[${times(count, (at) => `<p class="a">Tide <b>${at} < 9 &amp; <i>more</p>`)}]]></dc:description>`,
    ),
  );

export const longDates = (count: number): string =>
  response(
    record(
      0,
      times(count, (at) => `<dc:date>ca. 1850-1860, sheet ${at}</dc:date>`) +
        `<dc:date>${'1850-'.repeat(10 * count)}</dc:date>`,
    ),
  );

const SAME_ORIGIN =
  '<about><provenance xmlns="http://www.openarchives.org/OAI/2.0/provenance"><originDescription harvestDate="2024-01-01" altered="false"><baseURL>https://origin.example.org/oai</baseURL><identifier>same</identifier><datestamp>2023-01-01</datestamp><metadataNamespace>http://www.openarchives.org/OAI/2.0/oai_dc/</metadataNamespace></originDescription></provenance></about>';

export const oneOrigin = (count: number): string =>
  response(times(count, (at) => record(at, '', SAME_ORIGIN)));

export const openCdata = (count: number): string =>
  response(
    times(count, (at) =>
      record(at, `<dc:description><![CDATA[${'word '.repeat(200)}</dc:description>`),
    ),
  );

/** A record of so many MiB between two good ones. */
export const smallElements = (size: number): string =>
  response(
    record(0) + record(1, '<dc:subject>a</dc:subject>'.repeat((size * 2 ** 20) / 26)) + record(2),
  );

const component = (at: number): string =>
  `<c id="c${at}" level="file"><did><unitid>HB ${at}</unitid><unittitle>Letter ${at}</unittitle></did></c>\n`;

/** Its identifier is `wide`, and it has no media. */
export const wideFindingAid = (count: number): string =>
  `<ead xmlns="urn:isbn:1-931666-22-9"><eadheader><eadid>wide</eadid><filedesc><titlestmt><titleproper>Harbour Board</titleproper></titlestmt></filedesc></eadheader><archdesc level="fonds"><did><unittitle>Harbour Board</unittitle></did><dsc>${times(count, component)}</dsc></archdesc></ead>`;
