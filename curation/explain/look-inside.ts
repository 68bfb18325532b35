// Finds a record by an identifier that stands in it, such as a DOI or an inventory number. The
// originals are searched, since the index of words has only what is public.
import { setImmediate } from 'node:timers/promises';
import type { Reading } from '../../formats/format.js';
import { interpret } from '../../formats/interpret.js';
import { originalFor, storedOriginal } from '../../formats/original.js';
import { describe, localIdentifiers } from '../../model/content.js';
import type { Holding } from '../../model/holding.js';
import { distinct, isDefined } from '../../model/lists.js';
import type { QuarantineEntry } from '../../model/quarantine.js';
import { policyOf, type Policy } from '../../model/source.js';
import { escapeRegExp } from '../../model/strings.js';
import { persistentIdentifier } from '../../model/values/persistent-identifiers.js';
import type { Tables } from '../../store/backend.js';
import { byTheirIdentifier, subjectOf, type Subject } from '../find.js';
import { entriesWhere } from '../quarantine/entries.js';
import { receiveAgain } from '../quarantine/reoffer.js';
import type { Sources } from '../sources.js';

/** Reading a record is the costly part, and a short number stands in most of them. */
const MOST_READ = 2000;
const MOST_FOUND = 5;

export interface Findings {
  subjects: Subject[];
  /** Quarantine entries that have the text, and cannot be read. */
  unreadable: string[];
  /** So many records have the text that not all were read. */
  isCut: boolean;
}

/** One spelling for a DOI, a Handle, an ARK or a URN, and one letter case for all. */
const keyOf = (value: string): string =>
  (persistentIdentifier({ value })?.name ?? value).normalize().replace(/\s+/g, ' ').toLowerCase();

/** The longest piece that XML and JSON write as it is. */
function plainPieceOf(key: string): string {
  const pieces = key.match(/[\w./:-]+/g) ?? key.match(/[^\s&<>"'\\\p{Cc}]+/gu) ?? [];
  return pieces.reduce((longest, each) => (each.length > longest.length ? each : longest), '');
}

function identifiersIn({ content, identifier }: Reading): string[] {
  const description = describe(content);
  const links = description.links.filter(
    ({ url, isLandingPage }) => isLandingPage ?? persistentIdentifier({ value: url }),
  );
  return [
    ...description.identifiers.map(({ value }) => value),
    ...localIdentifiers(content),
    ...links.map(({ url }) => url),
    identifier,
  ].filter(isDefined);
}

/** What a refused record says, and each of its components with its key. */
async function* readingsOf(
  entry: QuarantineEntry,
  policy: Policy,
): AsyncGenerator<[reading: Reading, componentKey?: string]> {
  for await (const received of receiveAgain(entry, policy)) {
    if (received.type !== 'original') continue;
    const { original, components = [] } = received;
    const { reading } = interpret(original, policy);
    if (reading) yield [reading];
    for (const { text, context, key } of components) {
      const part = interpret(originalFor(original.reader, text, { context }), policy).reading;
      if (part) yield [part, key];
    }
  }
}

class Search {
  readonly findings: Findings = { subjects: [], unreadable: [], isCut: false };
  private readonly key: string;
  private readonly piece: string;
  private readonly inText: RegExp;
  private read = 0;

  constructor(
    private readonly tables: Tables,
    private readonly sources: Sources,
    identifier: string,
    private readonly sourceId: number | undefined,
  ) {
    this.key = keyOf(identifier);
    const isAscii = /\w/.test(this.key);
    // The stores fold only ASCII letters, so other text is looked for as it was typed.
    this.piece = plainPieceOf(isAscii ? this.key : identifier);
    const escaped = escapeRegExp(this.piece);
    this.inText = new RegExp(`(?<![a-z\\d])${escaped}(?![a-z\\d])`, 'i');
  }

  async run(): Promise<Findings> {
    if (this.piece === '') return this.findings;
    for (let after: number | undefined = 0; after !== undefined && !this.isOver;) {
      const { holdings, next } = await this.tables.mentions(this.piece, after);
      for (const holding of holdings) await this.tryHolding(holding);
      after = next;
      // SQLite never yields by itself, and the public must be answered meanwhile.
      await setImmediate();
    }
    for await (const entry of entriesWhere(this.tables, { sourceId: this.sourceId })) {
      if (this.isOver) break;
      await this.tryEntry(entry);
      await setImmediate();
    }
    const subjects = distinct(
      this.findings.subjects,
      (each) => each.recordId ?? each.entries[0]?.id,
    );
    return { ...this.findings, subjects };
  }

  private get isOver(): boolean {
    return this.findings.isCut || this.findings.subjects.length > MOST_FOUND;
  }

  private mayRead(): boolean {
    this.findings.isCut ||= ++this.read > MOST_READ;
    return !this.isOver;
  }

  private has(reading: Reading | undefined, componentKey?: string): boolean {
    const own = [...(reading ? identifiersIn(reading) : []), componentKey].filter(isDefined);
    return own.some((each) => keyOf(each) === this.key);
  }

  private async tryHolding(holding: Holding): Promise<void> {
    const { tables, sourceId = holding.sourceId } = this;
    if (this.isOver || holding.sourceId !== sourceId) return;
    const [text = ''] = await tables.originals([holding]);
    if (!this.inText.test(text) || !this.mayRead()) return;
    const policy = policyOf(this.sources.numbered(sourceId).settings);
    const { reading } = interpret(storedOriginal(holding, text), policy);
    await setImmediate();
    if (!this.has(reading, holding.part?.key)) return;
    this.findings.subjects.push(await subjectOf(tables, holding.recordId));
  }

  private async tryEntry(entry: QuarantineEntry): Promise<void> {
    const { tables, findings } = this;
    if (!this.inText.test(entry.raw) || !this.mayRead()) return;
    const policy = policyOf(this.sources.numbered(entry.sourceId).settings);
    let isRead = false;
    for await (const [reading, componentKey] of readingsOf(entry, policy)) {
      isRead = true;
      if (!this.has(reading, componentKey)) continue;
      findings.subjects.push(...(await byTheirIdentifier(tables, entry.id, entry.sourceId)));
      return;
    }
    if (!isRead && findings.unreadable.length < MOST_FOUND) findings.unreadable.push(entry.id);
  }
}

export function lookInside(
  tables: Tables,
  sources: Sources,
  identifier: string,
  sourceId: number | undefined,
): Promise<Findings> {
  return new Search(tables, sources, identifier, sourceId).run();
}
