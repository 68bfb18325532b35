import { describe, expect, it } from 'vitest';
import { lidoReader } from '../../formats/lido/read.js';
import { decideRights } from '../../model/rights/decide.js';
import { parseXml } from '../../xml/reader.js';
import {
  at,
  CC0,
  CC_BY,
  IN_COPYRIGHT,
  LIDO,
  link,
  prefixed,
  read,
  record,
  resourceSet,
  stating,
} from './lido-records.js';

const described = (parts, options?) => read(record(parts), options).content.description;
const values = (list) => list.map(({ value }) => value);
const event = (type, ...content) => at('eventSet/event', at('eventType/term', type), ...content);
const actor = (name, role = '') =>
  at(
    'eventActor/actorInRole',
    at('actor/nameActorSet/appellationValue', name),
    at('roleActor/term', role),
  );
const repository = (type, name, number) =>
  at(
    `repositorySet type="${type}"`,
    at('repositoryName/legalBodyName/appellationValue', name),
    at('workID', number),
  );
const measured = (tag, type, unit, value) =>
  at(tag, at('measurementType', type), at('measurementUnit', unit), at('measurementValue', value));
const IMAGE = 'https://example.org/media/1.jpg';

describe('the LIDO reader', () => {
  const full = record({
    ids: '<lidoRecID type="local">obj-1</lidoRecID><objectPublishedID type="URI">https://example.org/id/1</objectPublishedID>',
    identification:
      at('inscriptionsWrap/inscriptions/inscriptionTranscription', 'ANNO 1750') +
      at(
        'repositoryWrap',
        repository('former', 'Old Castle', 'C 9'),
        repository('current', 'Town Museum', 'K 12'),
      ) +
      at('objectDescriptionWrap/objectDescriptionSet/descriptiveNoteValue', 'A  blue\n jug') +
      at(
        'objectMeasurementsWrap/objectMeasurementsSet/objectMeasurements',
        measured('measurementsSet', 'height', 'cm', '24'),
        at('extentMeasurements', 'body'),
      ),
    descriptive:
      at(
        'eventWrap',
        event('Acquisition', actor('Auction House'), at('eventDate/displayDate', '1990')),
        event(
          'Production',
          actor('Town Pottery', 'potter'),
          at('eventDate/displayDate', '1750'),
          at(
            'eventPlace/place',
            at('namePlaceSet/appellationValue', 'Delft'),
            at('partOfPlace/namePlaceSet/appellationValue', 'Holland'),
          ),
          at('eventMaterialsTech/materialsTech/termMaterialsTech/term', 'faience'),
        ),
      ) +
      at(
        'objectRelationWrap',
        at(
          'subjectWrap/subjectSet/subject/subjectConcept',
          at('conceptID type="URI" source="Plants"', 'https://example.org/tulip'),
          at('term', 'tulip'),
          at('term addedSearchTerm="yes"', 'plant'),
        ),
        at(
          'relatedWorksWrap/relatedWorkSet',
          at('relatedWork/object/objectName/appellationValue', 'Basin'),
          at('relatedWorkRelType/term', 'pendant of'),
        ),
      ),
    recordWrap: at(
      'recordInfoSet',
      at('recordInfoLink formatResource="xml"', 'https://example.org/1.xml'),
      at('recordInfoLink', 'https://example.org/jug'),
    ),
    resources: resourceSet(IMAGE, CC_BY),
  });

  it('describes an object by its making and its current repository', () => {
    const { identifier, namespace, content } = read(prefixed(full));
    expect([identifier, namespace]).toEqual(['obj-1', LIDO]);
    expect(content.description).toMatchObject({
      titles: [{ value: 'Jug', language: 'en' }],
      creators: [{ value: 'Town Pottery', role: 'potter' }],
      contributors: [{ value: 'Auction House' }],
      subjects: [{ value: 'tulip', uri: 'https://example.org/tulip', scheme: 'Plants' }],
      abstracts: [{ value: 'A blue jug' }],
      publishers: [{ value: 'Town Museum' }],
      dates: [{ value: '1750', type: 'Production', fromYear: 1750, toYear: 1750 }],
      places: [{ value: 'Delft' }],
      types: [{ value: 'vessel' }],
      formats: [{ value: 'faience' }, { value: 'height: 24 cm' }],
      identifiers: [{ value: 'obj-1' }, { value: 'https://example.org/id/1' }, { value: 'K 12' }],
      links: [
        { url: 'https://example.org/jug' },
        { url: 'https://example.org/id/1' },
        { url: 'https://example.org/1.xml' },
      ],
      relations: [{ value: 'Basin', type: 'pendant of' }],
    });
    expect(content.object).toMatchObject({
      events: [{ dates: [{ value: '1990' }] }, { materials: [{ value: 'faience' }] }],
      measurements: [{ type: 'height', value: '24', unit: 'cm', extent: 'body' }],
      inscriptions: [{ value: 'ANNO 1750' }],
    });
  });

  it.each([
    ['another prefix', prefixed(full, 'm')],
    ['no namespace', full],
    ['a default namespace', full.replace('<lido>', `<lido xmlns="${LIDO}">`)],
    [
      "the envelope's namespace",
      full.replace('<lido>', '<lido xmlns="http://www.openarchives.org/OAI/2.0/">'),
    ],
    ['lang for xml:lang', full.replaceAll('xml:lang', 'lang')],
  ])('reads the same with %s', (_name, xml) => {
    expect(lidoReader.matches(parseXml(xml))).toBe(true);
    expect(read(xml)).toEqual(read(prefixed(full)));
  });

  it("leaves another vocabulary's lido element alone", () => {
    expect(lidoReader.matches(parseXml('<lido xmlns="https://example.org/beaches"/>'))).toBe(false);
  });

  it('leaves an empty record for the gate to judge', () => {
    expect(read('<lido/>')).toMatchObject({
      identifier: undefined,
      content: { description: { titles: [] } },
    });
  });

  it.each([
    ['alternate', 'preferred'],
    [
      'http://terminology.lido-schema.org/lido00170',
      'http://terminology.lido-schema.org/lido00169',
    ],
  ])('puts %s after %s', (alternate, preferred) => {
    const pair = (tag, a, b) =>
      `<${tag} pref="${alternate}">${a}</${tag}><${tag} pref="${preferred}">${b}</${tag}>`;
    const reading = read(
      record({
        ids: pair('lidoRecID', 'old', 'new'),
        titles: at('titleSet', pair('appellationValue', 'Ewer', 'Jug')),
      }),
    );
    expect(reading.identifier).toBe('new');
    expect(reading.content.description.titles).toEqual([
      { value: 'Jug', language: 'en' },
      { value: 'Ewer', language: 'en', type: 'AlternativeTitle' },
    ]);
  });

  it('reads every language block, and gives the default language to text that names none', () => {
    const block = (tag, title) =>
      at(`${tag}/objectIdentificationWrap/titleWrap/titleSet/appellationValue`, title);
    const xml = at(
      'lido',
      block('descriptiveMetadata xml:lang="de"', 'Krug'),
      block('descriptiveMetadata', 'Kannu'),
    );
    expect(read(xml, { defaultLanguage: 'fi' }).content.description.titles).toEqual([
      { value: 'Krug', language: 'de' },
      { value: 'Kannu', language: 'fi' },
    ]);
  });

  it("takes neither a related event's actor nor a depicted one's for a creator", () => {
    const nested = at('event', at('eventType/term', 'Production'), actor('Other Workshop'));
    const { creators, contributors } = described({
      descriptive:
        at('eventWrap', event('Use', at('relatedEventSet/relatedEvent', nested))) +
        at('objectRelationWrap/subjectWrap/subjectSet/subject/subjectEvent', nested),
    });
    expect([...creators, ...contributors]).toEqual([]);
  });

  it.each([
    [at('term', 'Herstellung'), true],
    [at('term', 'valmistus'), true],
    [at('conceptID', 'http://terminology.lido-schema.org/lido00012') + at('term', '制作'), true],
    [at('term', 'Reproduction'), false],
    [at('term', 'Designation'), false],
    [at('term', 'Aufnahme in die Sammlung'), false],
  ])('knows whether the event type %s has creators', (type, isMaking) => {
    const descriptive = at('eventWrap/eventSet/event', at('eventType', type), actor('Workshop'));
    const { creators, contributors } = described({ descriptive });
    expect([creators.length, contributors.length]).toEqual(isMaking ? [1, 0] : [0, 1]);
  });

  it.each([
    ['about 1900', '1895', '1905-12-31', { value: 'about 1900', fromYear: 1895, toYear: 1905 }],
    ['', '-0500', '-450', { value: '-0500/-450', fromYear: -500, toYear: -450 }],
    ['', '-12000', '800', { value: '-12000/800', fromYear: -12000, toYear: 800 }],
    ['', '1900', '', { value: '1900/..', fromYear: 1900 }],
    ['before 1900', '0', '1900', { value: 'before 1900', toYear: 1900 }],
    ['1900', '1950', '1850', { value: '1900' }],
    ['44 BC', '', '', { value: '44 BC', fromYear: -44, toYear: -44 }],
    ['late 1800s?', '', '', { value: 'late 1800s?', fromYear: 1850, toYear: 1899 }],
    ['', '0', '0', undefined],
  ])('dates "%s" between "%s" and "%s"', (display, earliest, latest, expected) => {
    const date = at(
      'eventDate',
      at('displayDate', display),
      at('date', at('earliestDate', earliest), at('latestDate', latest)),
    );
    const { dates } = described({ descriptive: at('eventWrap', event('Creation', date)) });
    expect(dates.map(({ value, fromYear, toYear }) => ({ value, fromYear, toYear }))[0]).toEqual(
      expected,
    );
  });

  it("names the record's source when there is no repository", () => {
    expect(values(described({}).publishers)).toEqual(['Example Portal']);
  });

  it('reads each address once, with its kind, group, size and credit', () => {
    const size = (type, value, unit = 'pixel') =>
      measured('resourceMeasurementsSet', type, unit, value);
    const resources =
      at(
        'resourceSet',
        at(
          'resourceRepresentation type="image_thumb"',
          at('linkResource', IMAGE),
          size('width', '9', 'cm'),
          size('width', '200'),
          size('height', '100'),
        ),
        at(
          'resourceRepresentation/linkResource formatResource="TIF"',
          'https://example.org/master',
        ),
        at('rightsResource', stating(CC_BY), at('creditLine', 'Photo: Town Museum')),
      ) +
      resourceSet(IMAGE, IN_COPYRIGHT) +
      at(
        'resourceSet',
        at('linkResource', 'https://example.org/tour'),
        at('resourceType', 'Audio'),
      );
    expect(described({ resources }).media).toMatchObject([
      {
        url: IMAGE,
        kind: 'image',
        group: 0,
        role: 'image_thumb',
        width: 200,
        height: 100,
        credit: 'Photo: Town Museum',
        rights: [CC_BY, { text: 'Photo: Town Museum' }, IN_COPYRIGHT],
      },
      {
        kind: 'image',
        mediaType: 'image/tiff',
        group: 0,
        rights: [CC_BY, { restrictsOnly: true }],
      },
      { kind: 'audio', group: 1, rights: [] },
    ]);
  });
});

describe('rights in LIDO', () => {
  const outcome = (parts, policy = {}) => {
    const { rights, content } = read(record(parts));
    const decision = decideRights(rights, content.description.media, policy);
    return decision.refusal ? 'refused' : decision.record.access;
  };
  const imageWith = (...blocks) => ({
    resources: at(
      'resourceSet',
      link(IMAGE),
      ...blocks.map((block) => at('rightsResource', block)),
    ),
  });
  const skos = `<s:Concept xmlns:s="http://www.w3.org/2004/02/skos/core#" xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" r:about="${CC0}"/>`;
  const linkless = at('resourceSet/rightsResource', stating(CC_BY));
  const recordWrap = at('recordRights', stating(CC0));

  it.each([
    ['a conceptID', imageWith(stating(CC_BY)), 'OPEN'],
    ['a skos:Concept', imageWith(at('rightsType', skos)), 'OPEN'],
    ['a URI as the term', imageWith(at('rightsType/term', CC_BY)), 'OPEN'],
    ['a URI as bare text', imageWith(at('rightsType', CC_BY)), 'OPEN'],
    ['statements in conflict', imageWith(stating(CC_BY), stating(IN_COPYRIGHT)), 'METADATA_ONLY'],
    [
      "the DDB's older address",
      imageWith(stating('http://www.deutsche-digitale-bibliothek.de/lizenzen/rv-fz/')),
      'METADATA_ONLY',
    ],
    ['prose', imageWith(at('rightsType/term', 'free to use')), 'refused'],
    ["a holder's URI", imageWith(at('rightsHolder/legalBodyID', CC_BY)), 'refused'],
    ['a medium and CC0 on the metadata', { ...imageWith(''), recordWrap }, 'refused'],
    ['a medium and CC0 on the object', { ...imageWith(''), workRights: stating(CC0) }, 'refused'],
    ['no medium and CC0 on the metadata', { recordWrap }, 'METADATA_ONLY'],
    ['no medium and no statement', {}, 'refused'],
    [
      'rightsResource under rightsWorkSet',
      { workRights: at('rightsResource', stating(IN_COPYRIGHT.replace('http', 'https'))) },
      'METADATA_ONLY',
    ],
    [
      'the same, open, with a medium',
      { ...imageWith(), workRights: at('rightsResource', stating(CC_BY)) },
      'OPEN',
    ],
    ['only a set with no link', { resources: linkless }, 'OPEN'],
    [
      'a medium beside a licensed set with no link',
      { resources: linkless + imageWith().resources },
      'refused',
    ],
  ])('decides for %s', (_name, parts, expected) => {
    expect(outcome(parts)).toBe(expected);
  });

  it('keeps prose for an operator to map', () => {
    const policy = { mappings: { 'Free to use': CC0 } };
    expect(outcome(imageWith(at('rightsType/term', 'free to use')), policy)).toBe('OPEN');
  });

  it.each([
    ['', 1],
    [at('rightsType/term', 'copyright'), 1],
    [stating(CC0), 0],
  ])('warns of "%s" beside a licence only if it states nothing', (block, count) => {
    const parts = imageWith(block, stating(CC_BY));
    expect(read(record(parts)).warnings ?? []).toHaveLength(count);
    expect(outcome(parts)).toBe('OPEN');
  });
});
