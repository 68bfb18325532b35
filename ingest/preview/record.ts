import { forPublishing } from '../../formats/candidate.js';
import type { Interpreted } from '../../formats/interpret.js';
import { forWriters } from '../../formats/original.js';
import { writersFor } from '../../formats/render.js';
import { describe, type Content } from '../../model/content.js';
import { valuesOf } from '../../model/field-values.js';
import { FIELDS, type Field } from '../../model/fields.js';
import { publish, type Inheritance } from '../../model/publish.js';
import type { Body } from '../../model/record.js';
import type { Tier } from '../../model/rights/tier.js';
import { nameOfRule, type Change } from '../../model/rules/rule.js';
import { policyOf, type SourceSettings } from '../../model/source.js';
import { currentTime } from '../../model/time.js';
import { dataProviderOf } from '../../model/values/data-provider.js';
import { landingPageOf } from '../../model/values/landing-page.js';
import { thumbnailOf } from '../../model/values/thumbnail.js';
import type { RecordEntry, RejectedEntry, SkippedEntry } from '../../publishing/batch.js';

export type PreviewEntry = RecordEntry | RejectedEntry | SkippedEntry;

/** One record, as it came and as it would be published. */
export interface RecordPreview {
  identifier?: string;
  /** The file and line, or the request. */
  place: string;
  original: string;
  outcome: 'published' | 'quarantined' | 'skipped';
  /** Why it would not be published. */
  reasons: string[];
  /** `by` names the rule and its line, or is `fields`. */
  changes: (Omit<Change, 'rule' | 'language'> & { by: string })[];
  /** The fields that have values. */
  fields?: Partial<Record<Field, string[]>>;
  rights?: Tier & { withheldMedia: string[] };
  /** The formats that serve the partner's own XML, which no rule changes. */
  unchangedFormats: string[];
}

function fieldsOf(body: Body, identifier: string, parentId?: string): RecordPreview['fields'] {
  const { content } = body;
  const description = describe(content);
  const record = { description, rights: { resource: [], other: [], required: false } };
  const clean: Partial<Record<Field, string | undefined>> = {
    dataProvider: dataProviderOf(content),
    landingPage: landingPageOf({ body, sourceIdentifier: identifier, parentId }),
    thumbnail: thumbnailOf(content),
  };
  const textsOf = (field: Field): string[] =>
    field in clean
      ? [clean[field] ?? []].flat()
      : valuesOf(record, field).map(({ value }) => value);
  return Object.fromEntries(
    FIELDS.map((field) => [field, textsOf(field)] as const).filter(([, texts]) => texts.length > 0),
  );
}

function ownFormatsOf({ original, reading }: Interpreted, content: Content): string[] {
  const record = { content, withheld: [], original: forWriters(original, reading, false) };
  return writersFor(record).flatMap(({ prefix, fromOriginal }) => (fromOriginal ? [prefix] : []));
}

/** Takes a run's entries through the publishing rule, as a store with no rulings would. */
export class RecordPreviewer {
  /** What each unit of the current finding aid hands down, by its key. The finding aid has none. */
  private readonly above = new Map<string | undefined, Inheritance>();

  constructor(
    private readonly sourceName: string,
    private readonly settings: SourceSettings,
  ) {}

  previewOf(entry: PreviewEntry): RecordPreview {
    if (entry.type === 'rejected') {
      const { identifier, place, raw, faults } = entry.rejection;
      const reasons = faults.map(({ message }) => message);
      const changes = this.changesOf(entry.changes);
      return {
        identifier,
        place,
        original: raw,
        outcome: 'quarantined',
        reasons,
        changes,
        unchangedFormats: [],
      };
    }
    const { original, reading, place } = entry;
    const { skippedBy } = reading;
    const skipped: RecordPreview = {
      identifier: entry.type === 'record' ? entry.identifier : undefined,
      place,
      original: original.text,
      outcome: 'skipped',
      reasons: [skippedBy === undefined ? 'a unit above it is left out' : this.nameOf(skippedBy)],
      changes: this.changesOf(reading.alteration?.changes),
      unchangedFormats: [],
    };
    if (entry.type === 'skipped') return skipped;

    const { part, refusal, provenance, elsewhere, identifier } = entry;
    const policy = policyOf(this.settings);
    const isSkipped = skippedBy !== undefined;
    const holding = {
      sourceName: this.sourceName,
      provenance,
      elsewhere,
      isSkipped,
      deleted: refusal !== undefined,
    };
    const { body, withheld, inheritance } = publish(
      [{ ...holding, read: () => forPublishing(entry, policy) }],
      [],
      () => policy,
      currentTime(),
      part && this.above.get(part.parentKey),
    );
    this.above.set(part?.key, inheritance);
    if (refusal && !isSkipped) {
      return {
        ...skipped,
        outcome: 'quarantined',
        reasons: refusal.faults.map(({ message }) => message),
      };
    }
    if (!body) return skipped;
    return {
      ...skipped,
      outcome: 'published',
      reasons: [],
      fields: fieldsOf(body, identifier, part?.root),
      rights: { ...body.tier, withheldMedia: withheld },
      unchangedFormats: reading.alteration ? ownFormatsOf(entry, body.content) : [],
    };
  }

  private nameOf(rule: number): string {
    const line = this.settings.ruleLines?.[rule];
    return nameOfRule(this.settings.rules, rule) + (line === undefined ? '' : ` at ${line}`);
  }

  private changesOf(changes: Change[] = []): RecordPreview['changes'] {
    return changes.map(({ rule, field, before, after }) => ({
      by: rule === undefined ? 'fields' : this.nameOf(rule),
      field,
      before,
      after,
    }));
  }
}
