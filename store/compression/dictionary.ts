// Text that most records have, so that none needs to store it. Stored data points into it by
// position: once released, not one byte may change. Another dictionary needs another `MARK` in
// `packed.ts`. When a writer's output drifts from it, records only take more room.

const OAI = 'http://www.openarchives.org/OAI/2.0/';
const XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="';

const words = (list: string): string[] => list.trim().split(/\s+/);

const tags = (prefix: string, names: string): string =>
  words(names)
    .map((name) => `<${prefix}${name}></${prefix}${name}>`)
    .join('');

const LIDO = `<lido:lido xmlns:lido="http://www.lido-schema.org" ${XSI}http://www.lido-schema.org
http://www.lido-schema.org/schema/v1.0/lido-v1.0.xsd" lido:type="local" lido:type="URI" lido:source="
lido:pref="preferred" lido:encodinganalog=" lido:label=" lido:formatResource="${tags(
  'lido:',
  `lidoRecID category conceptID term descriptiveMetadata objectClassificationWrap objectWorkTypeWrap
  classificationWrap objectIdentificationWrap titleWrap titleSet appellationValue inscriptionsWrap
  repositoryWrap repositorySet repositoryName legalBodyID legalBodyName legalBodyWeblink workID
  objectDescriptionWrap objectDescriptionSet descriptiveNoteValue objectMeasurementsWrap
  displayObjectMeasurements measurementsSet measurementType measurementUnit measurementValue
  eventWrap eventSet eventType eventActor actorInRole nameActorSet roleActor eventDate displayDate
  earliestDate latestDate eventPlace displayPlace namePlaceSet eventMaterialsTech termMaterialsTech
  objectRelationWrap subjectWrap subjectSet subjectConcept relatedWorksWrap administrativeMetadata
  rightsWorkWrap rightsType rightsHolder creditLine recordWrap recordID recordType recordSource
  recordRights recordInfoSet recordInfoLink resourceWrap resourceSet resourceRepresentation
  linkResource rightsResource`,
)}`;

const DDI = `<codeBook xmlns="ddi:codebook:2_5" ${XSI}ddi:codebook:2_5 http://www.ddialliance.org/Specification/DDI-Codebook/2.5/XMLSchema/codebook.xsd"${tags(
  '',
  `docDscr stdyDscr citation titlStmt parTitl rspStmt AuthEnty prodStmt distStmt distrbtr distDate
  stdyInfo keyword topcClas abstract sumDscr collDate geogCover anlyUnit universe dataKind dataColl
  timeMeth sampProc collMode dataAccs useStmt restrctn`,
)}`;

const EAD = `<ead xmlns="urn:isbn:1-931666-22-9" xmlns:xlink="http://www.w3.org/1999/xlink" level="file"${tags(
  '',
  'unitid unittitle unitdate physdesc container scopecontent controlaccess accessrestrict',
)}`;

const MARC = `<record xmlns="http://www.loc.gov/MARC21/slim"><leader></leader><controlfield tag="001"></controlfield><controlfield tag="008"></subfield></datafield><datafield tag="245" ind1=" " ind2=" "><subfield code="a"></subfield><subfield code="b">`;

const MODS = `<mods xmlns="http://www.loc.gov/mods/v3"<roleTerm type="text" authority="marcrelator">${tags(
  '',
  `titleInfo namePart typeOfResource originInfo dateIssued languageTerm physicalDescription
  relatedItem location accessCondition recordInfo recordIdentifier`,
)}`;

const RIGHTS = `info:eu-repo/semantics/openAccess https://doi.org/10. http://hdl.handle.net/
application/pdf image/jpeg http://rightsstatements.org/vocab/InC/1.0/
https://creativecommons.org/publicdomain/mark/1.0/ http://creativecommons.org/publicdomain/zero/1.0/
https://creativecommons.org/licenses/by-nc-sa/4.0/ http://creativecommons.org/licenses/by/4.0/`;

const HOLDING = `,"part":{"root":"","key":"","parentKey":"","slot":0,"position":0,"context":{}},"changedIn":
"altered":true}],"datestamp":1,"setSpecs":[""],"runId":1,"reader":"oai_dc","originalHash":"","policyDigest":"`;

const BODY = `"kind":"image","group":0,"role":"","mediaType":"image/jpeg","rights":["
{"content":{"kind":"resource","description":{"titles":[{"value":"","language":"en"}],"creators":[{"value":""}],"contributors":[],"subjects":[{"value":"","language":"en"},{"value":""}],"abstracts":[{"value":""}],"publishers":[{"value":""}],"dates":[{"value":"","fromYear":1,"toYear":1}],"places":[],"types":[{"value":""}],"formats":[{"value":""}],"languages":["en"],"identifiers":[{"value":"https://"}],"links":[{"url":"https://"}],"relations":[],"rightsNotes":[{"value":""}],"media":[]}},"provenance":[{"baseUrl":"https://","identifier":"oai:","datestamp":"20Z","metadataNamespace":"${OAI}oai_dc/","harvestDate":"20Z","altered":true}],"tier":{"access":"METADATA_ONLY","access":"OPEN","statement":"","rule":"stated"},"withheldMedia":0}`;

const DUBLIN_CORE = `<oai_dc:dc xmlns="${OAI}" xmlns:oai_dc="<metadata><oai_dc:dc xmlns:oai_dc="${OAI}oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/" ${XSI}${OAI}oai_dc/ ${OAI}oai_dc.xsd">${words(
  `title creator subject description publisher contributor date type format identifier source
  language relation coverage rights`,
)
  .map((name) => `<dc:${name} xml:lang="en"></dc:${name}><dc:${name}></dc:${name}>`)
  .join('')}</oai_dc:dc></metadata>`;

const PROVENANCE = `<about><provenance xmlns="${OAI}provenance" ${XSI}${OAI}provenance ${OAI}provenance.xsd"><originDescription harvestDate="20Z" altered="true"><baseURL>https://</baseURL><identifier>oai:</identifier><datestamp>20Z</datestamp><metadataNamespace>${OAI}oai_dc/</metadataNamespace></originDescription></provenance></about>`;

export const DICTIONARY = Buffer.from(
  LIDO + DDI + EAD + MARC + MODS + RIGHTS + HOLDING + BODY + DUBLIN_CORE + PROVENANCE,
);
