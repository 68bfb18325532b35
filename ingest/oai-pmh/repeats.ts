import { identifierOf, type Entry } from '../../publishing/batch.js';
import type { Notes } from '../run/notes.js';
import { hashOf, NumberSet } from './number-set.js';

function versionOf(entry: Exclude<Entry, { type: 'end-of-parts' }>): string {
  if (entry.type === 'rejected') return entry.rejection.raw;
  const content = entry.type === 'record' ? `${entry.edition ?? ''} ${entry.original.text}` : '';
  return `${entry.identifier}\n${entry.datestamp ?? ''}\n${content}`;
}

/** Tells what is new in a list, and keeps what is only sent again from being counted twice. */
export class Repeats {
  /** Records whose identifier the list had not had before. */
  novelties = 0;
  private identifiers = new NumberSet();
  /** Each version's hash, plus the round in which it came. */
  private readonly versions = new NumberSet();
  private round = 0;
  private isSkipping = false;

  constructor(private readonly notes: Notes) {}

  /** A page is about to come again. */
  repeatPage(): void {
    this.round++;
  }

  /** The list is about to come again. */
  repeatList(): void {
    this.round++;
    this.identifiers = new NumberSet();
  }

  private cameInEarlierRound(version: number): boolean {
    for (let round = 0; round < this.round; round++)
      if (this.versions.has(version + round)) return true;
    this.versions.add(version + this.round);
    return false;
  }

  *filter(entries: Iterable<Entry>): Generator<Entry> {
    const { figures } = this.notes;
    let counted = { ...figures };
    for (const entry of entries) {
      // Components follow their finding aid, and share its fate.
      if (entry.type !== 'end-of-parts' && !(entry.type === 'record' && entry.part)) {
        const version = hashOf(versionOf(entry));
        const identifier = identifierOf(entry);
        if (this.identifiers.add(identifier === undefined ? version : hashOf(identifier)))
          this.novelties++;
        this.isSkipping = this.cameInEarlierRound(version);
      }
      if (this.isSkipping) Object.assign(figures, counted);
      else {
        counted = { ...figures };
        yield entry;
      }
    }
  }
}
