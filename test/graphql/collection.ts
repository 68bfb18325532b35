// A small collection with a record of every kind.
export const OPEN_IMAGE = 'https://images.example.org/open/bowl.jpg';
export const GATED_IMAGE = 'https://images.example.org/gated/poster.jpg';
export const DC_COUNT = 120;

const lido = (id, title, image, rights) => `
<lido>
  <lidoRecID l:type="local">${id}</lidoRecID>
  <descriptiveMetadata xml:lang="en">
    <objectClassificationWrap><objectWorkTypeWrap>
      <objectWorkType><term>Exhibit</term></objectWorkType>
    </objectWorkTypeWrap></objectClassificationWrap>
    <objectIdentificationWrap>
      <titleWrap><titleSet><appellationValue>${title}</appellationValue></titleSet></titleWrap>
      <objectMeasurementsWrap><objectMeasurementsSet>
        <displayObjectMeasurements>24 × 30 cm</displayObjectMeasurements>
      </objectMeasurementsSet></objectMeasurementsWrap>
    </objectIdentificationWrap>
    <eventWrap><eventSet><event>
      <eventType><term>Production</term></eventType>
      <eventDate><displayDate>1911</displayDate></eventDate>
    </event></eventSet></eventWrap>
  </descriptiveMetadata>
  <administrativeMetadata xml:lang="en"><resourceWrap><resourceSet>
    <resourceRepresentation><linkResource>${image}</linkResource></resourceRepresentation>
    <rightsResource><rightsType><conceptID l:type="URI">${rights}</conceptID></rightsType></rightsResource>
  </resourceSet></resourceWrap></administrativeMetadata>
</lido>`;

const files = Array.from(
  { length: 5 },
  (_, n) => `
  <c level="file"><did><unittitle>Folder ${n}</unittitle><container type="box">${n}</container></did></c>`,
);

const series = Array.from(
  { length: 12 },
  (_, n) => `
<c level="series" id="s${n}"><did><unittitle>Series ${n}</unittitle></did>${files.join('')}</c>`,
);

export const dc = (n) => `
<record>
  <header><identifier>oai:library:${n}</identifier><datestamp>2024-03-01</datestamp></header>
  <metadata>
    <oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">
      <dc:title xml:lang="en">Pamphlet ${n}</dc:title>
      <dc:title xml:lang="ger">Flugschrift ${n}</dc:title>
      <dc:creator>Unknown maker</dc:creator>
    </oai_dc:dc>
  </metadata>
</record>`;

export const deletion = (n) => `
<record><header status="deleted">
  <identifier>oai:library:${n}</identifier><datestamp>2024-04-01</datestamp>
</header></record>`;

export const listRecords = (records) => `
<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">
  <responseDate>2024-05-01T00:00:00Z</responseDate>
  <request verb="ListRecords" metadataPrefix="oai_dc">https://library.example.org/oai</request>
  <ListRecords>${records.join('')}</ListRecords>
</OAI-PMH>`;

/** Source and content of each import, in order. The last deletes pamphlet 0. */
export const IMPORTS = [
  [
    'museum',
    `<lidoWrap xmlns="http://www.lido-schema.org" xmlns:l="http://www.lido-schema.org">
    ${lido('bowl', 'Bowl', OPEN_IMAGE, 'https://creativecommons.org/licenses/by/4.0/deed.en')}
    ${lido('poster', 'Poster', GATED_IMAGE, 'http://rightsstatements.org/vocab/InC/1.0/')}
    ${lido('doubtful', 'Doubtful', 'https://images.example.org/doubtful.jpg', 'Ask us')}
  </lidoWrap>`,
  ],
  [
    'archive',
    `<ead xmlns="urn:isbn:1-931666-22-9">
    <eadheader><eadid>harbour</eadid></eadheader>
    <archdesc level="fonds"><did><unittitle>Harbour Board</unittitle></did><dsc>${series.join('')}</dsc></archdesc>
  </ead>`,
  ],
  [
    'data',
    `<resource xmlns="http://datacite.org/schema/kernel-4">
    <identifier identifierType="DOI">10.5072/tides</identifier>
    <titles><title>Tide tables</title></titles>
    <resourceType resourceTypeGeneral="Dataset"/><version>2</version>
  </resource>`,
  ],
  ['library', listRecords(Array.from({ length: DC_COUNT }, (_, n) => dc(n)))],
  ['library', listRecords([deletion(0)])],
];
