import { describe, expect, test } from 'vitest';
import { writersFor } from '../../formats/render.js';
import { describe as descriptionOf } from '../../model/content.js';
import { outline, written } from '../support/crosswalk.js';
import { readDdi } from '../support/ddi.js';

const CC0 = 'http://creativecommons.org/publicdomain/zero/1.0/';

const CODEBOOK = `<codeBook xmlns="ddi:codebook:2_5"><stdyDscr>
  <citation>
    <titlStmt><titl>Tides</titl><subTitl>Second wave</subTitl><altTitl>TW2</altTitl>
      <parTitl xml:lang="fi">Vuorovedet</parTitl><IDNo agency="DOI">10.5072/t</IDNo></titlStmt>
    <rspStmt><AuthEnty>Maker, A.
      <ExtLink URI="https://ror.org/0example" role="affiliation-PID">0example</ExtLink>
      <ExtLink URI="https://orcid.org/0000-0000-0000-001x" role="PID"/></AuthEnty>
      <AuthEnty>Tide Unit<ExtLink title="ISNI">0000-0000-0000-0028</ExtLink></AuthEnty></rspStmt>
    <prodStmt><prodDate>2020</prodDate><fundAg abbr="SF">Sea Fund</fundAg><fundAg>Port Trust</fundAg>
      <grantNo agency="SF">7/20</grantNo><grantNo agency="Sea Fund">8</grantNo><grantNo>9</grantNo></prodStmt>
    <serStmt ID="coast"><serName>Coast</serName><serName xml:lang="fi">Rannikko</serName><serInfo>Yearly.</serInfo></serStmt>
  </citation>
  <stdyInfo><sumDscr><timePrd event="START" date="1990">From 1990</timePrd></sumDscr></stdyInfo>
  <dataAccs>
    <useStmt><specPerm required="true" formNo="3">Ask first.</specPerm><conditions>open access</conditions></useStmt>
    <notes type="DVN:TOU">&lt;a href="${CC0}">CC0&lt;/a></notes>
  </dataAccs>
</stdyDscr></codeBook>`;

const LIFECYCLE = `<StudyUnit xmlns="ddi:studyunit:3_3"><ID>u</ID>
  <Citation><Title><String>Tides</String></Title><SubTitle><String>Second wave</String></SubTitle></Citation>
  <SeriesStatement><SeriesName><String>Coast</String></SeriesName></SeriesStatement>
  <Coverage><TemporalCoverage><ReferenceDate><StartDate>1990</StartDate></ReferenceDate></TemporalCoverage></Coverage>
  <Archive><ArchiveSpecific><DefaultAccess><AccessPermission>
    <Statement><String>Ask first.</String></Statement>
  </AccessPermission></DefaultAccess></ArchiveSpecific></Archive>
</StudyUnit>`;

const contentOf = async (xml) => (await readDdi(xml))[0].content;

function render(content, prefix) {
  const writer = writersFor({ content, withheld: [] }).find((each) => each.prefix === prefix);
  return written(writer, content, CC0);
}

const linesOf = (content, prefix, pattern) =>
  outline(render(content, prefix))
    .map((line) => line.replace('[xml:lang=en]', ''))
    .filter((line) => pattern.test(line));

const ADDED = /subTitl|altTitl|timePrd|serStmt|specPerm|notes/;

describe('a study read from a codebook', () => {
  test('has its other titles after the main one', async () => {
    const { titles } = descriptionOf(await contentOf(CODEBOOK));
    expect(titles.map(({ value, type }) => [value, type])).toEqual([
      ['Tides', undefined],
      ['Vuorovedet', 'TranslatedTitle'],
      ['Second wave', 'Subtitle'],
      ['TW2', 'AlternativeTitle'],
    ]);
  });

  test('keeps its titles, series, period and terms in oai_ddi25', async () => {
    expect(linesOf(await contentOf(CODEBOOK), 'oai_ddi25', ADDED)).toEqual([
      'stdyDscr/citation/titlStmt/subTitl Second wave',
      'stdyDscr/citation/titlStmt/altTitl TW2',
      'stdyDscr/citation/serStmt[ID=coast]/serName Coast',
      'stdyDscr/citation/serStmt[ID=coast]/serName[xml:lang=fi] Rannikko',
      'stdyDscr/citation/serStmt[ID=coast]/serInfo Yearly.',
      'stdyDscr/stdyInfo/sumDscr/timePrd[date=1990][event=start] From 1990',
      'stdyDscr/dataAccs/useStmt/specPerm[formNo=3] Ask first.',
      `stdyDscr/dataAccs/notes[type=DVN:TOU] <a href="${CC0}">CC0</a>`,
      `stdyDscr/dataAccs/notes[type=rights] ${CC0}`,
    ]);
  });

  test('gains nothing by passing through a second aggregator', async () => {
    const once = await contentOf(render(await contentOf(CODEBOOK), 'oai_ddi25'));
    expect(await contentOf(render(once, 'oai_ddi25'))).toEqual(once);
  });

  test('gives its subtitle and licence in oai_dc', async () => {
    expect(linesOf(await contentOf(CODEBOOK), 'oai_dc', /^title|^rights/)).toEqual([
      'title Tides',
      'title Second wave',
      `rights ${CC0}`,
    ]);
  });

  test('gives what OpenAIRE asks in oai_datacite', async () => {
    const lines = linesOf(await contentOf(CODEBOOK), 'oai_datacite', /^(?:cr|ti|co|da|ri)/);
    const open = 'info:eu-repo/semantics/openAccess';
    expect(lines.map((line) => line.replace(/^[^ ]*?\/(?=\w+(?:\[[^\]]*\])* )/, ''))).toEqual([
      'creatorName Maker, A.',
      'nameIdentifier[nameIdentifierScheme=ORCID][schemeURI=https://orcid.org/] 0000-0000-0000-001X',
      'creatorName Tide Unit',
      'title Tides',
      'title[xml:lang=fi][titleType=TranslatedTitle] Vuorovedet',
      'title[titleType=Subtitle] Second wave',
      'title[titleType=AlternativeTitle] TW2',
      'contributorName Sea Fund',
      'nameIdentifier[nameIdentifierScheme=info] info:eu-repo/grantAgreement/SF//7%2F20',
      'contributorName Sea Fund',
      'nameIdentifier[nameIdentifierScheme=info] info:eu-repo/grantAgreement/SF//8',
      'contributorName Port Trust',
      'contributorName (:unav)',
      'nameIdentifier[nameIdentifierScheme=info] info:eu-repo/grantAgreement///9',
      'date[dateType=Issued] 2020',
      `rights[rightsURI=${open}] ${open}`,
      `rights[rightsURI=${CC0}] CC0 1.0`,
    ]);
  });
});

test('a study read from DDI Lifecycle keeps the same', async () => {
  expect(linesOf(await contentOf(LIFECYCLE), 'oai_ddi25', ADDED)).toEqual([
    'stdyDscr/citation/titlStmt/subTitl Second wave',
    'stdyDscr/citation/serStmt/serName Coast',
    'stdyDscr/stdyInfo/sumDscr/timePrd[date=1990][event=start] ',
    'stdyDscr/dataAccs/useStmt/specPerm Ask first.',
    `stdyDscr/dataAccs/notes[type=rights] ${CC0}`,
  ]);
});

test("the same fields in a DocStore's study add nothing to any format", async () => {
  const content = { kind: 'study', study: (await contentOf(CODEBOOK)).study };
  expect(linesOf(content, 'oai_ddi25', ADDED)).toEqual([]);
  expect(linesOf(content, 'oai_dc', /^rights/)).toEqual([]);
  expect(linesOf(content, 'oai_datacite', /ORCID|titleType|^(?:co|da|ri)/)).toEqual([]);
});
