import { SheafError } from '../../model/errors.js';
import type { PartnerOptions, Reply } from '../http/client.js';
import { Secrets } from '../http/secrets.js';
import type { Adapter } from '../run/adapter.js';
import { reconcile } from '../run/deletions/reconcile.js';
import type { Ingestion, IngestionOptions } from '../run/ingestion.js';
import {
  Bookmark,
  countLive,
  joinList,
  newProgress,
  rememberPauses,
  resumedWarning,
} from '../run/resume.js';
import { baseUrlOf } from './base-url.js';
import { Identify } from './identify.js';
import { ListReader } from './list.js';
import { Partner } from './partner.js';
import type { ListPosition } from './position.js';
import { shellQuoted } from './shell.js';
import { findSuspectedDuplicates } from './suspected-duplicates.js';
import { hasTime, inGranularity, windowSince, type Window } from './window.js';

export interface HarvestOptions extends IngestionOptions, PartnerOptions, Window {
  allowDuplicates?: boolean;
}

interface Endpoint {
  url: string;
  prefix: string;
  set?: string;
}

/** One run over a live feed. */
class Harvest {
  private readonly bookmark: Bookmark<ListPosition>;
  private readonly byHand: boolean;
  private readonly identify: Identify;
  private mayBeDuplicate = false;

  constructor(
    private readonly partner: Partner,
    private readonly ingestion: Ingestion,
    private readonly endpoint: Endpoint,
    private readonly options: HarvestOptions,
  ) {
    this.identify = new Identify(partner, ingestion.tally.notes);
    const scope = JSON.stringify([partner.baseUrl, endpoint.prefix, endpoint.set]);
    this.bookmark = new Bookmark(ingestion, 'oai-pmh', scope);
    this.byHand = options.from !== undefined || options.until !== undefined;
    rememberPauses(partner, ingestion.writer);
  }

  async run(): Promise<void> {
    const { partner, ingestion, bookmark, options } = this;
    const live = await countLive(ingestion.writer);
    this.mayBeDuplicate = live === 0 && !options.allowDuplicates;
    const list = (await this.unfinishedList()) ?? (await this.newList(live));
    joinList(ingestion, list, live);

    const request = {
      ...this.endpoint,
      bookmark,
      inspect: (reply: Reply) => this.holdDuplicates(reply),
      identify: this.identify,
    };
    const reader = new ListReader(partner, ingestion, request, list);
    await reader.read();
    await ingestion.settle();
    // Sizes are often estimates, and some lists end with noRecordsMatch. Both at once mean a broken list.
    const isBrokenOff = reader.endedByError && list.listed < (list.expected ?? 0);
    // A partner that has lost the list's format may have lost its place too.
    if (list.formatChange) ingestion.tally.miss(list.formatChange);
    await this.compare(list, reader.endedByError, isBrokenOff);
    const mayLackRecords = list.byHand || isBrokenOff || list.formatChange;
    await bookmark.endList(mayLackRecords ? bookmark.since : list.responseDate);
  }

  /** The list that an earlier run left, if it is the one that this run would ask for. */
  private async unfinishedList(): Promise<ListPosition | undefined> {
    const list = this.bookmark.unfinished;
    if (list?.byHand !== this.byHand) return undefined;
    if (this.byHand) {
      const asked = inGranularity(this.options, hasTime(list) ? 'seconds' : 'days');
      if (asked.from !== list.from || asked.until !== list.until) return undefined;
    }
    const resumed = await this.bookmark.resume(this.options);
    if (resumed) this.ingestion.tally.notes.warn(resumedWarning(resumed.listed));
    return resumed;
  }

  private async newList(liveBefore: number): Promise<ListPosition> {
    const { identify, ingestion, options, byHand } = this;
    const { since } = this.bookmark;
    let window: Window = {};
    if (byHand) {
      window = inGranularity(options, hasTime(options) ? await identify.granularity() : 'days');
    } else if (since !== undefined && !options.full) {
      window = windowSince(since, await identify.granularity());
    }
    return { ...newProgress(ingestion.writer, liveBefore), ...window, byHand };
  }

  private async holdDuplicates(reply: Reply): Promise<void> {
    const { store, name, dryRun } = this.ingestion.writer;
    if (!this.mayBeDuplicate || !store) return;
    const { baseUrl } = this.partner;
    const suspected = await findSuspectedDuplicates(store.tables, name, baseUrl, reply);
    this.mayBeDuplicate = suspected === undefined;
    if (!suspected) return;
    const message =
      `the first harvest is held: ${suspected.matches} of its first ${suspected.of} records have the identifiers and titles of the source "${suspected.name}", and would be published twice. ` +
      `If that partner has moved, run: sheaf source set-url ${shellQuoted(suspected.name)} ${shellQuoted(baseUrl)} && sheaf source remove ${shellQuoted(name)}. ` +
      'If these are other records, add --allow-duplicates';
    if (!dryRun) throw new SheafError('CONFLICT', message);
    this.ingestion.tally.notes.warn(message);
  }

  /** Deletions are inferred only from a list that has no window and is as long as it says. */
  private async compare(
    { listed, expected = 0, byHand, hasUnknown }: ListPosition,
    endedByError: boolean,
    isBrokenOff: boolean,
  ): Promise<void> {
    const { ingestion, options } = this;
    const isWhole = options.full && !byHand;
    if (listed < expected || (endedByError && expected === 0)) {
      const doubt =
        expected > 0
          ? `though the partner advertised ${expected}`
          : 'with noRecordsMatch for a token';
      const message = `the list ended after ${listed} records, ${doubt}`;
      if (isWhole || isBrokenOff) ingestion.tally.miss(message);
      else ingestion.tally.notes.warn(message);
    }
    ingestion.tally.hasUnknown ||= hasUnknown;
    if (isWhole) await reconcile(ingestion);
    else if (options.full)
      ingestion.tally.notes.warn('--full deletes nothing when --from or --until narrows the list');
  }
}

export const oaiPmh: Adapter<HarvestOptions> = {
  handles: ({ url, prefix }) => url !== undefined && prefix !== undefined,
  async read(ingestion, options) {
    const { name, settings } = ingestion.writer;
    const { url = '', prefix = '', set, encoding } = settings;
    ingestion.terms.acceptOlder = true;
    const { headers } = new Secrets({ headers: settings.headers });
    const partner = new Partner(baseUrlOf(url), options, {
      signal: options.signal,
      encoding,
      headers,
    });
    try {
      await new Harvest(partner, ingestion, { url, prefix, set }, options).run();
      const { redirectedTo } = partner;
      if (redirectedTo === undefined || redirectedTo === partner.baseUrl) return;
      ingestion.tally.notes.warn(
        `${partner.baseUrl} redirects to ${redirectedTo}. If it has moved for good, run: sheaf source set-url ${shellQuoted(name)} ${shellQuoted(redirectedTo)}`,
      );
    } finally {
      partner.close();
    }
  },
};
