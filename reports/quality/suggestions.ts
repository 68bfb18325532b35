import { isDefined } from '../../model/lists.js';
import type { Cause } from '../../model/quarantine.js';
import { REPORTED_FIELDS, type ReportedField, type Suggestion } from '../../model/report.js';
import { escapeRegExp } from '../../model/strings.js';
import { counted } from '../wording.js';
import { isPlaceholder, type Findings } from './findings.js';

const MOST_SUGGESTIONS = 10;
const MOST_VALUES = 5;

/** What mending one record is worth. One that is not public at all comes first. */
const WEIGHT = { quarantined: 8, rights: 4, inDoubt: 3, untidy: 2, missing: 1 };

type Weighted = Suggestion & { weight: number };

/** JSON's strings are YAML's too. */
const quoted = (text: string): string => JSON.stringify(text);
const asRule = (rule: string): string => `rules:\n  - { ${rule} }`;
const records = (count: number): string => counted(count, 'record has', 'records have');

const MENDS_BY_CAUSE: Partial<Record<Cause, Pick<Suggestion, 'advice' | 'yaml'>>> = {
  rights: {
    advice:
      'Map the wordings that "sheaf quarantine list" shows, or agree a default with the partner:',
    yaml: 'default-rights: STATEMENT-URI',
  },
  'missing-title': {
    advice: 'If the title stands in another field, move it:',
    yaml: asRule('move: FIELD, to: titles'),
  },
  'missing-identifier': { advice: 'Say where the identifier stands:', yaml: 'id: SELECTOR' },
};

function ofQuarantine(causes: Partial<Record<Cause, number>>): Weighted[] {
  // What the partner marks as internal is meant to stay where it is.
  const faults = (Object.entries(causes) as [Cause, number][]).filter(
    ([each]) => each !== 'internal',
  );
  return faults.map(([cause, count]) => ({
    weight: WEIGHT.quarantined,
    count,
    problem: `${counted(count, 'record is', 'records are')} in the quarantine (${cause}).`,
    ...(MENDS_BY_CAUSE[cause] ?? { advice: 'See why with "sheaf quarantine list".' }),
  }));
}

/** A value that was cut or redacted is no longer what a rule would meet. */
const isWhole = (value: string): boolean => !value.endsWith('…') && !value.includes('[withheld]');

function ofRights({ fields, rightsWarnings }: Findings): Weighted[] {
  const { inDoubt } = fields.rights;
  const wordings = inDoubt.top(MOST_VALUES).map(({ value }) => value);
  const table = (name: string, keys: string[]): string[] =>
    keys.length > 0
      ? [`  ${name}:`, ...keys.map((key) => `    ${quoted(key)}: STATEMENT-URI`)]
      : [];
  const start = (wording: string): string =>
    `^${escapeRegExp(wording.replace(/\[withheld\].*/s, '').slice(0, 60))}`;
  const unrecognised: Weighted = {
    weight: WEIGHT.rights,
    count: inDoubt.records,
    problem: `${records(inDoubt.records)} rights in words that name no known statement.`,
    advice: 'Ask the partner which statement each wording means, and map it:',
    yaml: [
      'rights:',
      ...table('mappings', wordings.filter(isWhole)),
      ...table(
        'patterns',
        wordings
          .filter((each) => !isWhole(each))
          .map(start)
          .filter((each) => each !== '^'),
      ),
    ].join('\n'),
  };
  const warned = rightsWarnings.top(MOST_VALUES).map(({ value, count }): Weighted => ({
    weight: WEIGHT.rights,
    count,
    problem: `In ${counted(count, 'record')}, ${value}.`,
    advice: 'Ask the partner what is meant before opening anything:',
    yaml: 'rights:\n  mappings:\n    WORDING: STATEMENT-URI',
  }));
  return [unrecognised, ...warned];
}

const DOUBTS = [
  ['dates', 'a date in which no year could be read', 'YEAR'],
  ['languages', 'a language that is not known', 'CODE'],
  ['types', 'a type that is not known', 'TYPE'],
] as const;

function ofDoubts({ fields, onlyUnknownTypes }: Findings): Weighted[] {
  return DOUBTS.flatMap(([field, what, blank]) => {
    // Beside a known type, a word such as "accepted version" needs no mending.
    const inDoubt = field === 'types' ? onlyUnknownTypes : fields[field].inDoubt;
    const pairs = inDoubt
      .top(2 * MOST_VALUES)
      .filter(({ value }) => isWhole(value) && !isPlaceholder(value))
      .slice(0, MOST_VALUES)
      .map(({ value }) => `${quoted(value)}: ${blank}`);
    if (pairs.length === 0) return [];
    return {
      weight: WEIGHT.inDoubt,
      count: inDoubt.records,
      problem: `${records(inDoubt.records)} ${what}.`,
      advice: 'Say what the commonest mean:',
      yaml: asRule(`map: ${field}, values: { ${pairs.join(', ')} }`),
    };
  });
}

function ofUntidyValues({ fields }: Findings, field: ReportedField): Weighted[] {
  const { lists, placeholders } = fields[field];
  const words = placeholders.top(MOST_VALUES).map(({ value }) => escapeRegExp(value));
  return [
    {
      weight: WEIGHT.untidy,
      count: lists.records,
      problem: `${records(lists.records)} several ${field} in one value, such as ${quoted(lists.top(1)[0]?.value ?? '')}.`,
      advice: 'Split them:',
      yaml: asRule(`split: ${field}, at: ";"`),
    },
    {
      weight: WEIGHT.untidy,
      count: placeholders.records,
      problem: `${records(placeholders.records)} a placeholder among the ${field}.`,
      advice: 'Drop it:',
      yaml: asRule(`drop: ${field}, if: ${quoted(`^(${words.join('|')})$`)}`),
    },
  ];
}

/** The fields that portals require. `add` suits only what is true of every record. */
const NEEDED: [field: ReportedField, advice: string, yaml: string, onlyIfAllLackIt?: true][] = [
  ['rights', 'Agree a default with the partner:', 'default-rights: STATEMENT-URI'],
  ['landingPage', 'Say where its address stands:', 'fields: { landingPage: SELECTOR }'],
  [
    'dataProvider',
    'Name the institution that holds them:',
    asRule('add: dataProvider, value: INSTITUTION'),
  ],
  [
    'dates',
    'If the date stands elsewhere in the record, say where:',
    'fields: { dates: SELECTOR }',
  ],
  ['types', 'If all are of one type, add it:', asRule('add: types, value: TYPE'), true],
  ['languages', 'If all are in one language, add it:', asRule('add: languages, value: CODE'), true],
];

function ofMissingFields({ fields, records: total }: Findings): Weighted[] {
  return NEEDED.map(([field, advice, yaml, onlyIfAllLackIt]) => {
    const count = total - fields[field].all.records;
    if (onlyIfAllLackIt && count < total) return undefined;
    return {
      weight: WEIGHT.missing,
      count,
      problem: `${records(count)} no ${field}.`,
      advice,
      yaml,
    };
  }).filter(isDefined);
}

/** What is most worth mending, by the number of records and by how much each gains. */
export function suggestionsFor(
  findings: Findings,
  causes: Partial<Record<Cause, number>>,
): Suggestion[] {
  return [
    ...ofQuarantine(causes),
    ...ofRights(findings),
    ...ofDoubts(findings),
    ...REPORTED_FIELDS.flatMap((field) => ofUntidyValues(findings, field)),
    ...ofMissingFields(findings),
  ]
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count * b.weight - a.count * a.weight)
    .slice(0, MOST_SUGGESTIONS)
    .map(({ problem, count, advice, yaml }) => ({ problem, count, advice, yaml }));
}
