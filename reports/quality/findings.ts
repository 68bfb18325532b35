import { REPORTED_FIELDS, type ReportedField } from '../../model/report.js';
import { withhold } from '../../model/withhold.js';
import { exampleOf, type ReportedRecord } from '../input.js';
import { ValueCounter } from '../value-counter.js';
import { recordValuesOf } from './values.js';

/** What cataloguers write where a form does not let them leave a field empty. */
const PLACEHOLDER =
  /^[[(]?(?:n\/?a|n\. ?d|s\. ?[dln]|none|null|unknown|undated|no date|not (?:available|applicable|specified|known)|unspecified|tbd|unbekannt|inconnu|[-–—?.]+)\.?[\])]?$/i;

/** Fields whose values are names or terms, in which a semicolon parts one from the next. */
const LISTS: ReportedField[] = ['creators', 'contributors', 'subjects', 'places', 'types'];

/** A title is never dropped, since its record would go to the quarantine. */
const DROPPABLE: ReportedField[] = [
  ...LISTS,
  'abstracts',
  'publishers',
  'dates',
  'forms',
  'languages',
];

export const isPlaceholder = (value: string): boolean => PLACEHOLDER.test(value);

export type FieldFindings = Record<'all' | 'inDoubt' | 'placeholders' | 'lists', ValueCounter>;

const emptyField = (): FieldFindings => ({
  all: new ValueCounter(),
  inDoubt: new ValueCounter(),
  placeholders: new ValueCounter(),
  lists: new ValueCounter(),
});

/** A long wording has been cut, perhaps inside an address, which could then not be found. */
const withoutCutWord = (warning: string): string => warning.replace(/(?<![^\s"])[^\s"]*…"/, '…"');

/** All that is counted of a source's records. Its size does not depend on their number. */
export class Findings {
  records = 0;
  readonly rightsWarnings = new ValueCounter();
  /** The unknown types of records that no other value gives a resource type. */
  readonly onlyUnknownTypes = new ValueCounter();
  readonly fields = Object.fromEntries(
    REPORTED_FIELDS.map((field) => [field, emptyField()]),
  ) as Record<ReportedField, FieldFindings>;

  add(record: ReportedRecord): void {
    this.records++;
    const example = exampleOf(record);
    const { values, inDoubt } = recordValuesOf(record);
    for (const name of REPORTED_FIELDS) {
      const [field, own] = [this.fields[name], values[name]];
      field.all.add(own, example);
      field.inDoubt.add(inDoubt[name] ?? [], example);
      if (DROPPABLE.includes(name)) field.placeholders.add(own.filter(isPlaceholder), example);
      if (LISTS.includes(name))
        field.lists.add(
          own.filter((value) => /;\s*\S/.test(value)),
          example,
        );
    }
    if (values.resourceType.length === 0) this.onlyUnknownTypes.add(inDoubt.types ?? [], example);
    const { rightsWarnings, withheld, output } = record;
    if (rightsWarnings.length === 0 || output.body.tier.rule === 'ruling') return;
    this.rightsWarnings.add(withhold(rightsWarnings.map(withoutCutWord), withheld), example);
  }
}
