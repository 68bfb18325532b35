import { REPORTED_FIELDS, type FieldReport, type SourceReport } from '../../model/report.js';
import { headingOf, type ReportInput } from '../input.js';
import { Findings, type FieldFindings } from './findings.js';
import { suggestionsFor } from './suggestions.js';

const MOST_VALUES = 10;

const fieldReportOf = ({ all, inDoubt }: FieldFindings): FieldReport => ({
  count: all.records,
  top: all.top(MOST_VALUES),
  inDoubt: { count: inDoubt.records, top: inDoubt.top(MOST_VALUES) },
});

/** How good a source's records are, in one pass over them. */
export async function reportOnSource(input: ReportInput): Promise<SourceReport> {
  const findings = new Findings();
  for await (const records of input.records) for (const record of records) findings.add(record);
  const heading = await headingOf(input);
  const fields = REPORTED_FIELDS.map((name) => [name, fieldReportOf(findings.fields[name])]);
  return {
    ...heading,
    records: findings.records,
    fields: Object.fromEntries(fields) as SourceReport['fields'],
    suggestions: suggestionsFor(findings, heading.causes),
  };
}
