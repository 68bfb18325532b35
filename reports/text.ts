import { METADATA_TIERS, REPORTED_FIELDS } from '../model/report.js';
import type {
  PortalReport,
  Report,
  SourceReport,
  TierCounts,
  ValueCount,
} from '../model/report.js';
import { counted, countOf, number, percent, summaryOf, verdictOf } from './wording.js';

const MOST_VALUES = 5;
const LONGEST_VALUE = 70;

function shortened(value: string): string {
  const characters = Array.from(value.replace(/\s+/g, ' '));
  const cut = characters.length > LONGEST_VALUE ? '…' : '';
  return characters.slice(0, LONGEST_VALUE).join('') + cut;
}

const valueLine = (each: ValueCount, examples: number): string =>
  `${countOf(each).padStart(10)}  ${shortened(each.value)}  (in ${each.examples.slice(0, examples).join(', ')})`;

function describeFields({ fields, records }: SourceReport): string[] {
  const absent = REPORTED_FIELDS.filter((name) => fields[name].count === 0);
  const lines = REPORTED_FIELDS.filter((name) => !absent.includes(name)).flatMap((name) => {
    const { count, top, inDoubt } = fields[name];
    // Where no value is shared, one shows what they look like.
    const commonest = top.slice(0, top[0]?.count === 1 ? 1 : MOST_VALUES);
    return [
      '',
      `${name}: ${counted(count, 'record')} (${percent(count, records)})`,
      ...commonest.map((each) => valueLine(each, 1)),
      ...(inDoubt.count > 0 ? [`  in doubt in ${counted(inDoubt.count, 'record')}:`] : []),
      ...inDoubt.top.slice(0, MOST_VALUES).map((each) => valueLine(each, 2)),
    ];
  });
  return absent.length > 0 ? [...lines, '', `No record has: ${absent.join(', ')}`] : lines;
}

function describeSuggestions({ suggestions, source }: SourceReport): string[] {
  if (suggestions.length === 0) return ['', 'Nothing was found to mend.'];
  return [
    '',
    `Most worth mending. Put the keys under "${source}" in sheaf.yaml, fill in the capitals, and run "sheaf reprocess".`,
    ...suggestions.flatMap(({ problem, advice, yaml }, at) => [
      '',
      `${at + 1}. ${problem} ${advice}`,
      ...(yaml?.split('\n').map((line) => `    ${line}`) ?? []),
    ]),
  ];
}

const describeTiers = (tiers: TierCounts): string =>
  METADATA_TIERS.map((tier) => `${number(tiers[tier])} in tier ${tier}`).join(', ');

function describePortal(report: PortalReport): string[] {
  const { reasons, tiers, tierMeasures = [] } = report;
  return [
    verdictOf(report),
    ...reasons.flatMap(({ rule, message, mend, count, examples }) => [
      '',
      `${counted(count, 'record')}: ${message} [${rule}]`,
      `  such as ${examples.join(', ')}`,
      `  ${mend}`,
    ]),
    ...(tiers && report.accepted > 0 ? ['', `Metadata tiers: ${describeTiers(tiers)}`] : []),
    ...tierMeasures.flatMap((each) => [
      `  ${each.measure}: ${describeTiers(each.tiers)}`,
      `    ${each.mend}`,
    ]),
  ];
}

/** A report for the terminal, line by line. */
export function reportAsText(report: Report): string[] {
  const heading = `${report.source}: ${summaryOf(report)}`;
  if ('portal' in report) return [heading, ...describePortal(report)];
  if (report.records === 0) return [heading, ...describeSuggestions(report)];
  return [heading, ...describeFields(report), ...describeSuggestions(report)];
}
