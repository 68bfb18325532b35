import { needsTree } from '../../formats/original.js';
import type { Entry } from '../../publishing/batch.js';

/** A batch is full at either size. Trees take some ten times the memory of their text. */
const LIMIT = { entries: 500, characters: 1_200_000 } as const;

/** A dry run has no commit to pay for, and small batches cost the garbage collector less. */
const DRY_RUN_LIMIT = { entries: 500, characters: 250_000 } as const;

function sizeOf(entry: Entry): number {
  if (entry.type === 'rejected') return entry.rejection.raw.length;
  if (entry.type === 'stored') return entry.interpretation.original.text.length;
  return entry.type === 'record' ? entry.original.text.length : 0;
}

/** The entries that wait for the next commit. */
export class PendingEntries {
  /** Parsed XML takes much memory until the commit. Without it, a writer parses the text again. */
  keepsTrees: boolean;
  entries: Entry[] = [];
  private readonly limit: { entries: number; characters: number };
  private characters = 0;

  constructor(isDryRun: boolean) {
    this.limit = isDryRun ? DRY_RUN_LIMIT : LIMIT;
    this.keepsTrees = !isDryRun;
  }

  get isFull(): boolean {
    return this.entries.length >= this.limit.entries || this.characters >= this.limit.characters;
  }

  push(entry: Entry): void {
    const read = entry.type === 'stored' ? entry.interpretation : entry;
    if ('original' in read && read.original.tree) {
      const { original, reading } = read;
      if (!(this.keepsTrees && reading && needsTree(original, reading))) original.tree = undefined;
    }
    this.entries.push(entry);
    this.characters += sizeOf(entry);
  }

  take(): Entry[] {
    const { entries } = this;
    this.entries = [];
    this.characters = 0;
    return entries;
  }
}
