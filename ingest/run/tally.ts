import { addOutcomes, noCounts, type RepeatedImport, type Shortfall } from '../../model/run.js';
import { identifierOf, rejectionOf } from '../../publishing/batch.js';
import type { BatchResult, Entry, Verdict } from '../../publishing/batch.js';
import { Notes } from './notes.js';
import type { Remarks } from './remarks.js';
import type { Summary } from './summary.js';

export const STAYS_UNDONE =
  'this version or deletion has been undone, and stays so; --accept-undone takes it after all';

const NOTES: Record<NonNullable<Verdict['note']>, string> = {
  conflict:
    'this identifier came more than once with different content; the later datestamp was kept, or else the same one in any order',
  'same-identifier':
    'different refused records came under this identifier, and each waits in the quarantine',
  older: 'the record is older than the stored one, which was kept; use --full to replace it',
  undone: STAYS_UNDONE,
  'rights-conflict': "the partner now asserts other rights, and the curator's ruling stays",
};

/** Accounts for every record of a run, and becomes its summary. */
export class Tally {
  readonly notes = new Notes();
  counts = noCounts();
  /** These three are as in the summary. */
  expected: number | undefined;
  vanished = 0;
  held = 0;
  /** Of those, the records that a rule would skip. */
  heldSkips = 0;
  /** The finding aids whose missing components are held. */
  readonly heldRoots: string[] = [];
  /** Created records that are not components, and created components. */
  newRecords = 0;
  newComponents = 0;
  /** How much of the input has been read, from 0 to 1. */
  fraction: number | undefined;
  /** Part of the partner's list could not be read, so nothing may be inferred from an absence. */
  hasGaps = false;
  /** A broken record hid its identifier, and may be any of those that seem to be gone. */
  hasUnknown = false;
  private readonly causes: Summary['causes'] = {};
  private withheldMedia = 0;
  private unrecognisedDois = 0;
  /** No record was refused, or lost to another version. The same input would then change nothing. */
  private isRepeatable = true;
  private until = Infinity;

  /** Something could not be read, and the run goes on without it. */
  miss(message: string, place?: string): void {
    this.hasGaps = true;
    this.notes.miss(place === undefined ? message : `${place}: ${message}`);
  }

  /** Takes note of what interpreting an entry has shown. One that could be read has `remarks`. */
  interpreted(entry: Entry, remarks: Remarks | undefined): void {
    if (entry.type === 'record') {
      this.add(remarks, entry.place);
      if (entry.internalDigest !== undefined && !entry.part) {
        this.notes.warn('components marked as internal were left out', entry.place);
      }
    } else if (entry.type === 'stored') {
      this.add(remarks, `the stored original of ${entry.identifier}`);
    } else if (entry.type === 'rejected' && entry.rejection.identifier === undefined) {
      this.hasUnknown ||= entry.rejection.faults[0].cause !== 'missing-identifier';
    }
  }

  private add(remarks: Remarks | undefined, place: string): void {
    if (!remarks) return;
    for (const warning of remarks.warnings) this.notes.warn(warning, place);
    this.withheldMedia += remarks.withheldMedia;
    this.until = Math.min(this.until, remarks.until ?? Infinity);
    if (remarks.hasUnrecognisedDoi) this.unrecognisedDois++;
  }

  /** Takes note of what committing a batch has done. */
  committed(entries: readonly Entry[], { verdicts, withdrawn }: BatchResult): void {
    for (const [index, entry] of entries.entries()) this.count(entry, verdicts[index] ?? {});
    const outcomes = verdicts.map((verdict) => verdict.outcome);
    this.counts = addOutcomes(this.counts, outcomes);
    this.vanished += withdrawn;
  }

  private count(entry: Entry, verdict: Verdict): void {
    const { outcome, note, held, rejection = rejectionOf(entry) } = verdict;
    if (note ?? rejection ?? verdict.deferred) this.isRepeatable = false;
    if (note) this.notes.warn(NOTES[note], identifierOf(entry));
    if (held !== undefined) {
      this.held += held;
      this.heldRoots.push(identifierOf(entry) ?? '');
      this.notes.warn(
        `${identifierOf(entry) ?? ''}: ${held} of its components did not come again; that is a large drop, so they are held. Run again with --accept-deletions to delete them`,
      );
    }
    if (outcome === 'created' && entry.type === 'record') {
      this[entry.part ? 'newComponents' : 'newRecords']++;
    }
    if (outcome !== 'quarantined' || !rejection) return;
    const { cause, message } = rejection.faults[0];
    this.causes[cause] = (this.causes[cause] ?? 0) + 1;
    this.notes.warn(`quarantined: ${message}`, rejection.place);
  }

  /** What a run over the same input would report, if it would change nothing. */
  whenRepeated(): Omit<RepeatedImport, 'digest'> | undefined {
    if (!this.isRepeatable || this.shortfalls.length > 0) return undefined;
    const { counts, withheldMedia, unrecognisedDois, until } = this;
    const unchanged = counts.created + counts.updated + counts.unchanged;
    return {
      until: until < Infinity ? until : undefined,
      counts: { ...counts, created: 0, updated: 0, unchanged },
      withheldMedia,
      unrecognisedDois,
      warnings: this.notes.lines(),
    };
  }

  repeat({ counts, withheldMedia, unrecognisedDois, warnings }: RepeatedImport): void {
    this.counts = counts;
    this.withheldMedia = withheldMedia;
    this.unrecognisedDois = unrecognisedDois;
    for (const line of warnings) this.notes.warn(line);
  }

  get shortfalls(): Shortfall[] {
    const { counts, hasGaps, held, heldSkips } = this;
    const all: (Shortfall | false)[] = [
      counts.quarantined > 0 && 'quarantine',
      hasGaps && 'gaps',
      held > heldSkips && 'deletions',
      heldSkips > 0 && 'skips',
    ];
    return all.filter((each) => each !== false);
  }

  summary(source: string, dryRun: boolean, error: string | undefined): Summary {
    const { counts, causes, expected, vanished, held, withheldMedia, unrecognisedDois } = this;
    if (unrecognisedDois > 0) {
      this.notes.warn(
        `${unrecognisedDois} left out of openaire_data and oai_datacite: their DOI is under another agency's name. --recognise-dois takes them in`,
      );
    }
    const isPartial = this.shortfalls.length > 0;
    return {
      status: error === undefined ? (isPartial ? 'partial' : 'complete') : 'failed',
      source,
      dryRun,
      ...counts,
      causes,
      vanished,
      held,
      expected,
      withheldMedia,
      unrecognisedDois,
      warnings: this.notes.lines(),
      error,
    };
  }
}
