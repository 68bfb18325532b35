import { describe, type Content } from '../content.js';
import type { Description, Text } from '../description.js';
import { valuesOf, withValues, type FieldValue } from '../field-values.js';
import type { Field } from '../fields.js';
import { distinct } from '../lists.js';
import { accessTermsIn } from '../rights/access-terms.js';
import { noClaims, type RightsClaims } from '../rights/claims.js';
import { previewsAsMedia } from '../values/previews.js';
import { withChangedRepeats } from './repeats.js';
import type { Change } from './rule.js';
import { changedStudy } from './study.js';

/** Claims are not edited value by value: `claimsAfter` settles them when all changes are made. */
const NO_CLAIMS: RightsClaims = noClaims();

const keyOf = ({ value, language = '' }: Text): string => `${language} ${value}`;

/**
 * An access term such as `closedAccess`. Portals read it from the rights notes, so no edit removes
 * it.
 */
const isRestrictingTerm = (field: Field, value: string): boolean =>
  field === 'rights' && !/\s/.test(value) && accessTermsIn(value).some((term) => term !== 'open');

/** Changes the fields of one record, of any kind, and notes each change. */
export class Editor {
  readonly changes: Change[] = [];
  readonly warnings = new Set<string>();
  /** The position of the rule that is at work. */
  rule: number | undefined;
  private description: Description;
  /** The changes that also hold wherever the record repeats the value. */
  private readonly corrections: Change[] = [];

  constructor(private readonly original: Content) {
    this.description = describe(original);
  }

  values(field: Field): FieldValue[] {
    // Dublin Core has its preview among other values, where cleaning would find it too late.
    if (field === 'thumbnail' && this.original.kind !== 'study') {
      this.description = previewsAsMedia(this.description, this.original.kind);
    }
    return this.listed(field);
  }

  /** Puts any number of texts in the place of each value. Empty and repeated ones are left out. */
  rewrite(field: Field, textsFor: (value: string) => string[] | undefined): void {
    const before = this.values(field);
    const results = before.map(({ value }) => {
      const texts = isRestrictingTerm(field, value) ? undefined : textsFor(value);
      const after = texts?.map((text) => text.trim()).filter(Boolean);
      return after?.length === 1 && after[0] === value ? undefined : after;
    });
    if (results.every((after) => after === undefined)) return;
    const taken = new Set(before.filter((_, at) => !results[at]).map(keyOf));
    const values = before.flatMap((former, at) => {
      const after = results[at];
      if (!after) return [former];
      const change = { rule: this.rule, field, before: former.value, after };
      this.changes.push(change);
      this.corrections.push(change);
      return distinct(after)
        .map((value) => ({ ...former, value }))
        .filter((each) => !taken.has(keyOf(each)) && taken.add(keyOf(each)));
    });
    this.write(field, values);
  }

  /** A component's one relation is its finding aid's title, which must change as it does there. */
  rewriteTitleAbove(textsFor: (value: string) => string[] | undefined): void {
    if (this.original.kind !== 'archival-unit') return;
    const above = this.description.relations.filter(({ type }) => type === 'IsPartOf');
    const titles = new Set(above.map(({ value }) => value));
    this.rewrite('relations', (value) =>
      titles.has(value) ? textsFor(value)?.slice(0, 1) : undefined,
    );
  }

  /** Appends the texts that the field lacks. */
  add(field: Field, texts: Text[]): void {
    const before = this.listed(field);
    const known = new Set(before.map(keyOf));
    const added = distinct(texts, keyOf).filter((text) => !known.has(keyOf(text)));
    if (added.length === 0) return;
    this.write(field, [...before, ...added.map(({ value, language }) => ({ value, language }))]);
    this.noteAdded(field, added);
  }

  /** A value that the other field cannot take stays where it is. */
  move(field: Field, to: Field, isChosen: (value: string) => boolean): void {
    const before = this.values(field);
    const chosen = before.filter(
      ({ value }) => !isRestrictingTerm(field, value) && isChosen(value),
    );
    if (chosen.length === 0) return;
    const { description } = this;
    const noted = this.changes.length;
    const carryOut = (moved: FieldValue[]): void => {
      this.description = description;
      this.changes.length = noted;
      const leaving = new Set(moved);
      this.write(
        field,
        before.filter((each) => !leaving.has(each)),
      );
      for (const { value } of moved)
        this.changes.push({ rule: this.rule, field, before: value, after: [] });
      this.add(to, moved);
    };
    carryOut(chosen);
    const arrived = this.textsIn(to);
    const moved = chosen.filter(({ value }) => arrived.has(value));
    if (moved.length < chosen.length) carryOut(moved);
  }

  /** Gives the field just these texts. One that it had before keeps its details. */
  replaceAll(field: Field, texts: Text[]): void {
    const before = this.values(field);
    const former = new Map(before.toReversed().map((each) => [each.value, each]));
    const terms = before.filter(({ value }) => isRestrictingTerm(field, value));
    const values = distinct(
      [...texts.map((text) => former.get(text.value) ?? text), ...terms],
      keyOf,
    );
    if (String(values.map(keyOf)) === String(before.map(keyOf))) return;
    this.write(field, values);
    const kept = this.textsIn(field);
    const noted = this.changes.length;
    for (const { value } of before.filter((each) => !kept.has(each.value))) {
      const change = { field, before: value, after: [] };
      this.changes.push(change);
      if (field === 'thumbnail') this.corrections.push(change);
    }
    this.noteAdded(
      field,
      values.filter(({ value }) => !former.has(value)),
    );
    // Only the order is new.
    if (this.changes.length === noted && kept.size > 0) this.changes.push({ field, after: [] });
  }

  /** The record with all changes so far. */
  get content(): Content {
    const { original, description, changes } = this;
    if (changes.length === 0) return original;
    if (original.kind === 'study') return changedStudy(original, description, changes);
    return withChangedRepeats({ ...original, description }, this.corrections);
  }

  private listed(field: Field): FieldValue[] {
    return valuesOf({ description: this.description, rights: NO_CLAIMS }, field);
  }

  private textsIn(field: Field): Set<string> {
    return new Set(this.listed(field).map(({ value }) => value));
  }

  private write(field: Field, values: FieldValue[]): void {
    if (this.original.kind === 'study' && (field === 'media' || field === 'thumbnail')) return;
    const record = { description: this.description, rights: NO_CLAIMS };
    this.description = withValues(record, field, values).description;
  }

  private noteAdded(field: Field, texts: Text[]): void {
    const taken = this.textsIn(field);
    for (const { value, language } of texts) {
      if (taken.has(value)) this.changes.push({ rule: this.rule, field, after: [value], language });
      else this.warnings.add(`${field} did not take a value: ${this.whyNotTaken(field)}`);
    }
  }

  private whyNotTaken(field: Field): string {
    if (field === 'dataProvider') return 'it holds only one';
    if (field === 'links' || field === 'landingPage')
      return 'it holds only web addresses, each once';
    return this.original.kind === 'study' ? 'a study has no media' : 'it is a full-size file';
  }
}
