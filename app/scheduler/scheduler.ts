import { createRequire } from 'node:module';
import { HAND_OVER_VARIABLE, type HandOver } from '../../config/hand-over.js';
import { gatherStatus, type SourceStatus } from '../../ingest/run/status.js';
import type { Summary } from '../../ingest/run/summary.js';
import { messageOf, SheafError } from '../../model/errors.js';
import { PRESENTATION_KEYS } from '../../model/merge-settings.js';
import { canBeHarvested } from '../../model/source.js';
import { currentTime, type Seconds } from '../../model/time.js';
import { isAnythingDue } from '../../publishing/records/due.js';
import type { WriteStore } from '../../publishing/write-store.js';
import type { Logger } from '../../telemetry/logger.js';
import { endsWithin } from '../../server/ends-within.js';
import { startChild, type Child, type Ending } from './child.js';
import type { Declarations } from './declarations.js';
import { dueRun, HEAD_START } from './schedule.js';

const TICK_MS = 500;
/** Scheduled runs at a time. Each is a process. */
const MOST_RUNS = 8;
const CATCH_UP_MS = 30_000;
const LONGEST_BACKOFF: Seconds = 300;
const REPUBLISHER = createRequire(import.meta.url).resolve('#republisher');
const PRESENTER = createRequire(import.meta.url).resolve('#presenter');

interface SchedulerOptions {
  /** Only read here: all writing is done by children. */
  store: WriteStore;
  location: string;
  declarations: Declarations;
  /** Node's arguments for `sheaf harvest`, with this server's configuration. */
  harvestCommand: string[];
  logger: Logger;
}

/** Starts the store's writers when they are due, outside the server's event loop. */
export class Scheduler {
  private readonly runs = new Map<string, Child>();
  private readonly triedAt = new Map<string, Seconds>();
  /** Runs that failed before they could write to the store: the error, and the last run stored before. */
  private readonly failures = new Map<string, { error?: string; afterRun?: number }>();
  private republisher: Child | undefined;
  private presenter: Child | undefined;
  /** The reading of `sheaf.yaml` whose labels and sets have been compared with the store's. */
  private presented: Declarations['current'] | undefined;
  private backoff = { seconds: 0, until: 0 };
  private timer: NodeJS.Timeout | undefined;
  private ticking: Promise<void> | undefined;
  private lastTickError: string | undefined;
  private isClosed = false;

  constructor(private readonly options: SchedulerOptions) {}

  /** Before the server answers: gives what is due, as after an upgrade, some time to be published. */
  async catchUp(): Promise<void> {
    // If the store is down, the first tick says so.
    await this.presentIfChanged().catch(() => undefined);
    if (this.presenter) await endsWithin(CATCH_UP_MS, this.presenter.ended);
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
    const { store, declarations } = this.options;
    await declarations.refresh();
    const { sources } = declarations.current;
    const stored = (await store.tables.sources()).find((each) => each.name === name);
    if (canBeHarvested({ ...stored?.settings, ...sources.get(name) }))
      return this.startRun(name, full);
    throw new SheafError(
      'NOT_FOUND',
      `there is no source "${name}" with a path, or a URL and a prefix`,
    );
  }

  async status(mostRuns: number): Promise<SourceStatus[]> {
    const { store, declarations } = this.options;
    await declarations.refresh();
    const { sources } = declarations.current;
    return (await gatherStatus(store, sources, mostRuns)).map((source) => {
      // Only what is declared is scheduled, whatever the source remembers.
      const { every, fullEvery } = sources.get(source.name) ?? {};
      const failure = this.failures.get(source.name);
      const startError = failure?.afterRun === source.runs[0]?.id ? failure?.error : undefined;
      return { ...source, every, fullEvery, startError };
    });
  }

  /** Why `sheaf.yaml` as it is now is not in force. */
  async configurationError(): Promise<string | undefined> {
    await this.options.declarations.refresh();
    return this.options.declarations.error;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    await this.ticking;
    await Promise.all(
      [...this.runs.values(), this.republisher, this.presenter].map(async (child) => child?.stop()),
    );
  }

  private async tick(): Promise<void> {
    try {
      await this.options.declarations.refresh();
      await this.presentIfChanged();
      await this.republishIfDue();
      await this.harvestWhatIsDue();
      this.lastTickError = undefined;
    } catch (error) {
      const message = messageOf(error);
      if (message !== this.lastTickError)
        this.options.logger.warn(`Cannot tell what is due: ${message}`);
      this.lastTickError = message;
    }
  }

  private async republishIfDue(): Promise<void> {
    const { store, location, logger } = this.options;
    if (this.republisher || currentTime() < this.backoff.until) return;
    if (!(await isAnythingDue(store.tables, currentTime() + HEAD_START)) || this.isClosed) return;
    this.republisher = startChild([REPUBLISHER], { SHEAF_STORE: location });
    void this.republisher.ended.then(({ status, stdout, errorLine }) => {
      this.republisher = undefined;
      const seconds = status === 0 ? 0 : Math.min(2 * this.backoff.seconds + 2, LONGEST_BACKOFF);
      this.backoff = { seconds, until: currentTime() + seconds };
      if (this.isClosed) return;
      if (status === 0) logger.info({ restamped: Number(stdout) }, 'Published what was due');
      else logger.warn(`Records that are due stay as they were: ${errorLine}`);
    });
  }

  /** Once for each reading of the file, so that two servers with different files do not take turns. */
  private async presentIfChanged(): Promise<void> {
    const { store, location, declarations, logger } = this.options;
    const { current } = declarations;
    if (this.presenter || this.presented === current) return;
    const changed = (await store.tables.sources()).flatMap(({ name, settings, removed }) => {
      const declared = removed ? undefined : current.sources.get(name);
      const differs = declared && PRESENTATION_KEYS.some((key) => declared[key] !== settings[key]);
      return differs ? [[name, declared]] : [];
    });
    this.presented = current;
    if (changed.length === 0 || this.isClosed) return;
    this.presenter = startChild([PRESENTER], { SHEAF_STORE: location }, JSON.stringify(changed));
    void this.presenter.ended.then(({ status, errorLine }) => {
      this.presenter = undefined;
      if (status === 0 || this.isClosed) return;
      logger.warn(`Labels and sets stay as they were until each source's next run: ${errorLine}`);
    });
  }

  private async harvestWhatIsDue(): Promise<void> {
    const { store, declarations } = this.options;
    const { sources } = declarations.current;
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

  /** Whether another process is running the source. If the store cannot tell, the run will report why. */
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
    const { harvestCommand, location, declarations, logger } = this.options;
    const args = [...harvestCommand, `--source=${name}`, '--json', ...(full ? ['--full'] : [])];
    // As a variable, since the address of a database may hold a password.
    const variables = { SHEAF_STORE: location, [HAND_OVER_VARIABLE]: '1' };
    const handOver: HandOver = { yaml: declarations.current.yaml };
    const child = startChild(args, variables, JSON.stringify(handOver));
    this.failures.delete(name);
    this.runs.set(name, child);
    this.triedAt.set(name, currentTime());
    logger.info({ source: name, full }, 'Run started');
    void child.ended.then(async (ending) => {
      const summary = summaryOf(ending);
      // If the store cannot be read, the status query fails and says so, which is enough.
      if (summary.status === 'failed') await this.noteFailure(name, summary).catch(() => undefined);
      this.runs.delete(name);
      logger[summary.status === 'complete' ? 'info' : 'warn'](
        { ...summary, source: name },
        'Run ended',
      );
    });
    return true;
  }

  private async noteFailure(name: string, { error }: Partial<Summary>): Promise<void> {
    const { tables } = this.options.store;
    const source = (await tables.sources()).find((each) => each.name === name && !each.removed);
    const [last] = source ? await tables.runs({ sourceId: source.id, limit: 1 }) : [];
    const isRecorded = last && (last.status === 'running' || last.error === error);
    if (!isRecorded) this.failures.set(name, { error, afterRun: last?.id });
  }
}

function summaryOf({ stdout, errorLine }: Ending): Partial<Summary> {
  try {
    return JSON.parse(stdout) as Summary;
  } catch {
    return { status: 'failed', error: errorLine };
  }
}
