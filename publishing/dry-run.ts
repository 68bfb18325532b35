import { hasParts, type Holding, type HoldingKey } from '../model/holding.js';
import type { Ruling } from '../model/ruling.js';
import type { Source } from '../model/source.js';
import { currentTime } from '../model/time.js';
import type { HoldingChange, HoldingQuery, Tables, Transaction } from '../store/backend.js';
import { holdingPages } from '../store/holding-pages.js';
import { identifierOf, type Batch, type BatchResult } from './batch.js';
import { commitBatch } from './commit.js';
import { withoutUnwritable } from './quarantine/unwritable.js';

const STEP = 500;

const ignore = (): Promise<void> => Promise.resolve();

/**
 * Gives batches the verdicts that committing them would, and writes and locks nothing. Each batch
 * is judged against the store as it is, so that memory stays flat however long the input.
 */
export class DryRun {
  /** The identifiers that have come, to find those that have not. Kept only for a stored source. */
  readonly arrived = new Set<string | undefined>();
  /** The last finding aid that was accepted, since its components may come in later batches. */
  private findingAid: HoldingChange | undefined;

  /** `source` has the settings to try. `tables` is absent when there is no store yet. */
  constructor(
    private readonly tables: Tables | undefined,
    private readonly source: Source,
    private readonly isStored: boolean,
  ) {}

  commit(sent: Omit<Batch, 'sourceId'>): Promise<BatchResult> {
    for (const entry of this.isStored ? sent.entries : []) {
      // Cloned, because a slice of the input would keep its whole chunk in memory.
      this.arrived.add(structuredClone(identifierOf(entry)));
    }
    return withoutUnwritable({ ...sent, sourceId: this.source.id }, (batch) =>
      commitBatch(this.transaction(), batch, true),
    );
  }

  private isFindingAid({ sourceId, identifier }: HoldingKey): boolean {
    return sourceId === this.source.id && identifier === this.findingAid?.holding.identifier;
  }

  private async holdings(query: HoldingQuery): Promise<Holding[]> {
    const stored = (await this.tables?.holdings(query)) ?? [];
    const kept = this.findingAid?.holding;
    const isAsked =
      kept && query.sourceId === kept.sourceId && query.identifiers?.includes(kept.identifier);
    return isAsked ? [kept, ...stored.filter((each) => !this.isFindingAid(each))] : stored;
  }

  /** The components that came have not been given their new digest, so they are left out here. */
  private async countHoldings(query: HoldingQuery): Promise<number> {
    if (query.otherThanDigest === undefined) return (await this.tables?.countHoldings(query)) ?? 0;
    let count = 0;
    for await (const page of holdingPages(this.transaction(), query, STEP)) {
      count += page.filter(({ identifier }) => !this.arrived.has(identifier)).length;
    }
    return count;
  }

  /** Reads from the store, and forgets what is written to it. */
  transaction(): Transaction {
    const { tables, source, findingAid } = this;
    const read = async <Row>(rows: Promise<Row[]> | undefined): Promise<Row[]> =>
      (await rows) ?? [];
    return {
      now: currentTime(),
      settings: () => Promise.resolve({ incomplete: false }),
      sources: async () => [
        source,
        ...(await read(tables?.sources())).filter(({ id }) => id !== source.id),
      ],
      holdings: (query) => this.holdings(query),
      countHoldings: (query) => this.countHoldings(query),
      holdingsOf: (ids) => read(tables?.holdingsOf(ids)),
      holdingsByOrigin: (keys) => read(tables?.holdingsByOrigin(keys)),
      originals: async (keys) => {
        const stored = await read(tables?.originals(keys));
        return keys.map(
          (key, at) => (this.isFindingAid(key) ? findingAid?.original : undefined) ?? stored[at],
        );
      },
      mentions: () => Promise.resolve({ holdings: [] }),
      heads: (ids) => read(tables?.heads(ids)),
      bodies: (ids) => read(tables?.bodies(ids)),
      // No verdict depends on what a change does to the components below it.
      childIds: () => Promise.resolve([]),
      dueIds: (...query) => read(tables?.dueIds(...query)),
      rulings: (ids) => read(tables?.rulings(ids)),
      log: (query) => read(tables?.log(query)),
      quarantine: (query) => read(tables?.quarantine(query)),
      quarantineGroups: (query) => read(tables?.quarantineGroups(query)),
      runs: (query) => read(tables?.runs(query)),
      runTallies: () => read(tables?.runTallies()),
      keptRuns: (...query) => read(tables?.keptRuns(...query)),
      putHoldings: async (changes) => {
        this.findingAid = changes.findLast(({ holding }) => hasParts(holding)) ?? this.findingAid;
      },
      putRuling: async (ruling): Promise<Ruling> => ({ id: Number.MAX_SAFE_INTEGER, ...ruling }),
      putSource: async (saved) => ({ id: source.id, ...saved }),
      putRun: async (run) => ({ id: 0, ...run }),
      putSettings: ignore,
      putLogEntry: ignore,
      markSeen: ignore,
      removeHoldings: ignore,
      putRecords: ignore,
      fragments: () => Promise.resolve([]),
      rendering: () => Promise.resolve(undefined),
      addEarlierParts: ignore,
      removeEarlierParts: ignore,
      markDue: ignore,
      putQuarantine: ignore,
      removeQuarantine: ignore,
      putKeptRun: ignore,
      removeKeptRun: ignore,
      runStep: () => Promise.resolve(undefined),
      putRunStep: ignore,
      removeRunSteps: ignore,
    };
  }
}
