import { fileURLToPath } from 'node:url';
import { gatherStatus, type SourceStatus } from '../../ingest/run/status.js';
import type { Summary } from '../../ingest/run/summary.js';
import { messageOf, SheafError } from '../../model/errors.js';
import { canBeHarvested, type SourceSettings } from '../../model/source.js';
import { currentTime, type Seconds } from '../../model/time.js';
import { isAnythingDue } from '../../publishing/due.js';
import type { WriteStore } from '../../publishing/write-store.js';
import type { Logger } from '../../telemetry/logger.js';
import { endsWithin } from '../../server/within.js';
import { startChild, type Child, type Ending } from './child.js';
import { dueRun, HEAD_START } from './schedule.js';

const TICK_MS = 500;
/** Scheduled runs at a time. Each is a process. */
const MOST_RUNS = 8;
const CATCH_UP_MS = 30_000;
const LONGEST_BACKOFF: Seconds = 300;
const REPUBLISHER = fileURLToPath(new URL('./republisher.js', import.meta.url));

interface SchedulerOptions {
  /** Only read here: all writing is done by children. */
  store: WriteStore;
  location: string;
  /** What `sheaf.yaml` declares. */
  sources: ReadonlyMap<string, SourceSettings>;
  /** Node's arguments for `sheaf harvest`, with this server's configuration. */
  harvestCommand: string[];
  logger: Logger;
}

/** Starts the store's writers when they are due, outside the server's event loop. */
export class Scheduler {
  private readonly runs = new Map<string, Child>();
  private readonly triedAt = new Map<string, Seconds>();
  private republisher: Child | undefined;
  private backoff = { seconds: 0, until: 0 };
  private timer: NodeJS.Timeout | undefined;
  private ticking: Promise<void> | undefined;
  private trouble: string | undefined;
  private isClosed = false;

  constructor(private readonly options: SchedulerOptions) {}

  /** Before the server answers: gives what is due, as after an upgrade, some time to be published. */
  async catchUp(): Promise<void> {
    // If the store is down, the first tick says so.
    await this.republishIfDue().catch(() => undefined);
    if (!this.republisher) return;
    this.options.logger.info('Publishing what is due before serving');
    await endsWithin(CATCH_UP_MS, this.republisher.ended);
  }

  start(): void {
    this.ticking = this.tick().then(() => {
      if (!this.isClosed) this.timer = setTimeout(() => this.start(), TICK_MS);
    });
  }

  /**
   * Starts a run of one source, and resolves without waiting for it. False when this server has
   * one going already. Throws `NOT_FOUND` for a source that has nothing to harvest.
   */
  async harvestNow(name: string, full = false): Promise<boolean> {
    const { store, sources } = this.options;
    const stored = (await store.tables.sources()).find((each) => each.name === name);
    if (canBeHarvested({ ...stored?.settings, ...sources.get(name) }))
      return this.startRun(name, full);
    throw new SheafError(
      'NOT_FOUND',
      `there is no source "${name}" with a path, or a URL and a prefix`,
    );
  }

  status(mostRuns: number): Promise<SourceStatus[]> {
    return gatherStatus(this.options.store, this.options.sources, mostRuns);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    await this.ticking;
    await Promise.all(
      [...this.runs.values(), this.republisher].map(async (child) => child?.stop()),
    );
  }

  private async tick(): Promise<void> {
    try {
      await this.republishIfDue();
      await this.harvestWhatIsDue();
      this.trouble = undefined;
    } catch (error) {
      const trouble = messageOf(error);
      if (trouble !== this.trouble) this.options.logger.warn(`Cannot tell what is due: ${trouble}`);
      this.trouble = trouble;
    }
  }

  private async republishIfDue(): Promise<void> {
    const { store, location, logger } = this.options;
    if (this.republisher || currentTime() < this.backoff.until) return;
    if (!(await isAnythingDue(store.tables, currentTime() + HEAD_START)) || this.isClosed) return;
    this.republisher = startChild([REPUBLISHER], { SHEAF_STORE: location });
    void this.republisher.ended.then(({ status, stdout, complaint }) => {
      this.republisher = undefined;
      const seconds = status === 0 ? 0 : Math.min(2 * this.backoff.seconds + 2, LONGEST_BACKOFF);
      this.backoff = { seconds, until: currentTime() + seconds };
      if (this.isClosed) return;
      if (status === 0) logger.info({ restamped: Number(stdout) }, 'Published what was due');
      else logger.warn(`Records that are due stay as they were: ${complaint}`);
    });
  }

  private async harvestWhatIsDue(): Promise<void> {
    const { store, sources } = this.options;
    const waiting = [...sources].filter(
      ([name, { every, fullEvery }]) => (every ?? fullEvery) !== undefined && !this.runs.has(name),
    );
    if (waiting.length === 0) return;
    const stored = await store.tables.sources();
    // Longest untried first, so that sources with short intervals cannot keep the others out.
    waiting.sort(([a], [b]) => (this.triedAt.get(a) ?? 0) - (this.triedAt.get(b) ?? 0));
    for (const [name, settings] of waiting) {
      if (this.runs.size >= MOST_RUNS) return;
      const source = stored.find((each) => each.name === name && !each.removed);
      const runs = source ? await store.tables.runs({ sourceId: source.id, limit: 5 }) : [];
      const last = runs.find(({ kind }) => kind !== 'reprocess');
      const history = { last, checkpoint: source?.checkpoint, triedAt: this.triedAt.get(name) };
      const due = dueRun(settings, history, currentTime());
      if (due && !(source && (await this.isBusy(source.id)))) this.startRun(name, due === 'full');
    }
  }

  /** Somebody else is running it. Where that cannot be told, the child will say why. */
  private isBusy(sourceId: number): Promise<boolean> {
    return this.options.store.lease(sourceId, true).then(
      async (lease) => {
        await lease?.release();
        return lease === undefined;
      },
      () => false,
    );
  }

  private startRun(name: string, full: boolean): boolean {
    if (this.runs.has(name) || this.isClosed) return false;
    const { harvestCommand, location, logger } = this.options;
    const args = [...harvestCommand, `--source=${name}`, '--json', ...(full ? ['--full'] : [])];
    // As a variable, since the address of a database may hold a password.
    const child = startChild(args, { SHEAF_STORE: location });
    this.runs.set(name, child);
    this.triedAt.set(name, currentTime());
    logger.info({ source: name, full }, 'Run started');
    void child.ended.then((ending) => {
      this.runs.delete(name);
      const summary = summaryOf(ending);
      logger[summary.status === 'complete' ? 'info' : 'warn'](
        { ...summary, source: name },
        'Run ended',
      );
    });
    return true;
  }
}

function summaryOf({ stdout, complaint }: Ending): Partial<Summary> {
  try {
    return JSON.parse(stdout) as Summary;
  } catch {
    return { status: 'failed', error: complaint };
  }
}
