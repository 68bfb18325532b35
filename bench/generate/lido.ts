import { Random } from './random.js';
import * as words from './words.js';

const EVENTS = ['Production', 'Acquisition', 'Use', 'Finding', 'Restoration'];
const ROLES = ['maker', 'printer', 'publisher', 'photographer', 'donor'];
const MATERIALS = ['paper', 'oil on canvas', 'silver', 'birch', 'wool', 'glass', 'iron', 'clay'];
const OBJECTS = words.SUBJECTS.slice(0, 300);

/** `a/b` nests. Attributes go to the innermost element. Indented, as exports mostly are. */
function lido(path: string, content: string | number | string[], attributes = ''): string {
  const [name = '', ...inner] = path.split('/');
  if (inner.length > 0) return lido(name, [lido(inner.join('/'), content, attributes)]);
  const body = Array.isArray(content)
    ? `\n${content.join('').replace(/^(?=.)/gm, ' ')}`
    : String(content);
  return `<lido:${name}${attributes}>${body}</lido:${name}>\n`;
}

const typed = (type: string): string => ` lido:type="${type}"`;

const concept = (random: Random, path: string, term: string): string =>
  lido(path, [
    lido('conceptID', `https://terms.example.org/${random.between(1, 1e6)}`, typed('URI')),
    lido('term', term),
  ]);

function event(random: Random, index: number): string {
  const year = random.between(1500, 2000);
  const end = year + random.between(0, 20);
  return lido('eventSet/event', [
    concept(random, 'eventType', EVENTS[index && random.between(1, 4)] ?? ''),
    random.some(0, 2, () =>
      lido('eventActor/actorInRole', [
        lido('actor/nameActorSet/appellationValue', random.zipf(words.MAKERS)),
        lido('roleActor/term', random.zipf(ROLES)),
      ]),
    ),
    lido('eventDate', [
      lido('displayDate', `${year}–${end}`),
      lido('date', [lido('earliestDate', year), lido('latestDate', end)]),
    ]),
    random.some(0, 1, () =>
      lido('eventPlace/place/namePlaceSet/appellationValue', random.zipf(words.PLACES)),
    ),
    random.some(0, index === 0 ? 2 : 0, () =>
      concept(random, 'eventMaterialsTech/materialsTech/termMaterialsTech', random.zipf(MATERIALS)),
    ),
  ]);
}

function identification(random: Random, index: number, institution: string): string {
  return lido('objectIdentificationWrap', [
    lido('titleWrap/titleSet/appellationValue', words.phrase(random, 2, 9)),
    lido('repositoryWrap/repositorySet', [
      lido('repositoryName/legalBodyName/appellationValue', institution),
      lido('workID', `M-${index}`, typed('inventory number')),
    ]),
    lido(
      'objectDescriptionWrap/objectDescriptionSet/descriptiveNoteValue',
      words.prose(random, 1, 9),
    ),
    lido('objectMeasurementsWrap/objectMeasurementsSet/objectMeasurements', [
      random.some(1, 3, (side) =>
        lido('measurementsSet', [
          lido('measurementType', ['height', 'width', 'depth'][side] ?? ''),
          lido('measurementUnit', 'cm'),
          lido('measurementValue', random.between(10, 2000) / 10),
        ]),
      ),
    ]),
  ]);
}

function resource(random: Random, name: string): string {
  const image = (type: string): string =>
    lido(
      'resourceRepresentation',
      [lido('linkResource', `https://museum.example.org/${type}/${name}.jpg`)],
      typed(type),
    );
  return lido('resourceSet', [
    image('image_thumb'),
    image('image_master'),
    lido('rightsResource/rightsType/conceptID', random.zipf(words.RIGHTS), typed('URI')),
  ]);
}

/** One `lido` record, of 7 KB on average. */
function lidoRecord(seed: number, index: number): string {
  const random = new Random(seed, 'lido', index);
  const institution = random.zipf(words.INSTITUTIONS);
  const language = ` xml:lang="${random.zipf(words.LANGUAGES)}"`;
  const descriptive = [
    concept(
      random,
      'objectClassificationWrap/objectWorkTypeWrap/objectWorkType',
      random.zipf(OBJECTS),
    ),
    identification(random, index, institution),
    lido('eventWrap', [random.some(1, 3, (each) => event(random, each))]),
    lido('objectRelationWrap/subjectWrap/subjectSet/subject', [
      random.some(1, 6, () => concept(random, 'subjectConcept', random.zipf(words.SUBJECTS))),
    ]),
  ];
  const administrative = [
    lido('recordWrap', [
      lido('recordID', index, typed('local')),
      lido('recordType/term', 'item'),
      lido('recordSource/legalBodyName/appellationValue', institution),
      lido('recordRights/rightsType/conceptID', words.RIGHTS[1] ?? '', typed('URI')),
      lido('recordInfoSet/recordInfoLink', `https://museum.example.org/objects/${index}`),
    ]),
    lido('resourceWrap', [random.some(1, 2, (each) => resource(random, `${index}-${each}`))]),
  ];
  return lido('lido', [
    lido('lidoRecID', `museum.example.org/${index}`, typed('local')),
    lido('descriptiveMetadata', descriptive, language),
    lido('administrativeMetadata', administrative, language),
  ]);
}

export function* lidoFile(seed: number, count: number): Generator<string> {
  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  yield '<lido:lidoWrap xmlns:lido="http://www.lido-schema.org">\n';
  for (let index = 0; index < count; index++) yield lidoRecord(seed, index);
  yield '</lido:lidoWrap>\n';
}
