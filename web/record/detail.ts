import type { CodedFragment, DetailFragment } from '../api/operations.generated.js';
import { inWords, joined } from '../text/format.js';
import type { Choose } from '../text/language.js';
import type { Fact } from '../ui/facts.js';
import { qualifiedName } from './names.js';
import { shown, type Value } from './values.js';

type Of<Kind extends keyof DetailFragment> = NonNullable<DetailFragment[Kind]>;
type Row = [label: string, values: Value[]];

const coded = (term: CodedFragment): Value => ({ ...term, value: term.description ?? term.value });

const ofStudy = (study: Of<'study'>): Row[] => [
  ['Series', study.studyGroups.map(({ name, language }) => ({ value: name, language }))],
  [
    'Universe',
    study.universes.map((each) => ({ ...each, note: each.included === false ? 'left out' : null })),
  ],
  ['Unit of analysis', study.analysisUnits.map(coded)],
  ['Time method', study.timeMethods.map(coded)],
  ['Sampling', study.samplingProcedures.map(coded)],
  ['Mode of collection', study.collectionModes.map(coded)],
  ['Instrument', study.researchInstruments.map(coded)],
  [
    'Collected',
    study.collectionPeriods.map(({ value, description, event, language }) => ({
      value: value ?? description,
      note: event === 'single' ? null : event,
      language,
    })),
  ],
  ['Grants', study.grantNumbers.map((each) => ({ ...each, note: each.agency }))],
  ['Access to the data', study.dataAccess],
  ['How to cite', study.citationRequirements],
];

const ofObject = (object: Of<'museumObject'>, choose: Choose): Row[] => [
  ['Classification', object.classifications],
  ['Materials', object.materials],
  [
    'Measurements',
    object.measurements.map(({ display, type, value, unit, extent }) => ({
      value: display ?? joined([type, value, unit], ' '),
      note: extent,
    })),
  ],
  ['Inscriptions', object.inscriptions],
  ...object.events.map(({ types, actors, dates, periods, cultures, places }): Row => {
    const names = actors.map((actor) => ({ ...actor, value: qualifiedName(actor) }));
    const parts = [names, dates, periods, cultures, places].flatMap((list) => choose<Value>(list));
    return [
      inWords(choose(types)[0]?.value ?? 'Event'),
      [{ value: joined(parts.map(({ value }) => value)) }],
    ];
  }),
  ['Inventory number', object.inventoryNumbers],
];

const ofUnit = (unit: Of<'archivalUnit'>): Row[] => [
  ['Reference code', unit.unitIds.map((value) => ({ value }))],
  ['Container', unit.containers.map(({ type, value }) => ({ value: joined([type, value], ' ') }))],
  ['Location', unit.locations],
  ['History', unit.history],
  ['Arrangement', unit.arrangement],
  ['Conditions of access', unit.accessRestrictions],
];

/** What only a study, an object, an archival unit or a dataset has. */
export function detailOf(detail: DetailFragment, choose: Choose): Fact[] {
  const { study, museumObject, archivalUnit, dataset } = detail;
  const rows: Row[] = [
    ...(study ? ofStudy(study) : []),
    ...(museumObject ? ofObject(museumObject, choose) : []),
    ...(archivalUnit ? ofUnit(archivalUnit) : []),
    ['Version', [{ value: dataset?.version }]],
  ];
  return rows.map(([label, values]) => [label, shown(choose(values))]);
}
