import { Gauge } from 'prom-client';
import { messageOf } from '../../model/errors.js';
import type { Tally, Totals } from '../../store/read-store.js';
import type { Services } from '../services.js';
import { endsWithin } from '../ends-within.js';

const FRESH_MS = 1000;
const TIMEOUT_MS = 2000;

/**
 * The store's totals, asked for by one query at a time. A scrape that a slow store keeps waiting
 * gets the last answer; once the store has failed there is none, so that no stale number is served.
 */
function cachedTotals({ store, logger }: Services): () => Promise<Totals | undefined> {
  let totals: Totals | undefined;
  let askedAt = -Infinity;
  let pending: Promise<void> | undefined;
  const ask = async (): Promise<void> => {
    askedAt = performance.now();
    totals = await store.totals().catch((error: unknown) => {
      logger.warn(`The record gauges are left out of /metrics: ${messageOf(error)}`);
      return undefined;
    });
    pending = undefined;
  };
  return async () => {
    if (performance.now() - askedAt > FRESH_MS) pending ??= ask();
    const timeLeft = askedAt + TIMEOUT_MS - performance.now();
    if (pending && timeLeft > 0) await endsWithin(timeLeft, pending);
    return totals;
  };
}

/** The repo handler's five gauges, under its names, and whether they could be read. */
export function registerRecordGauges(services: Services): void {
  const current = cachedTotals(services);
  const registers = [services.registry];

  const overall = (
    name: string,
    help: string,
    read: (totals?: Totals) => number | undefined,
  ): Gauge =>
    new Gauge({
      name,
      help,
      registers,
      async collect() {
        const value = read(await current());
        if (value === undefined) this.remove();
        else this.set(value);
      },
    });
  const byPublisher = (name: string, help: string, tally: keyof Tally): Gauge =>
    new Gauge({
      name,
      help,
      registers,
      labelNames: ['publisher'],
      async collect() {
        const publishers = (await current())?.publishers ?? [];
        this.reset();
        for (const each of publishers) this.set({ publisher: each.baseUrl }, each[tally]);
      },
    });

  overall('records_total', 'Records, deleted ones included', (totals) => totals?.total);
  overall(
    'records_total_without_deleted',
    'Records that are not deleted',
    (totals) => totals?.withoutDeleted,
  );
  overall(
    'publishers_total',
    'Base URLs that records came from directly',
    (totals) => totals?.publishers.length,
  );
  byPublisher('publishers_counts', 'Records by base URL, deleted ones included', 'total');
  byPublisher(
    'publishers_counts_without_deleted',
    'Records by base URL that are not deleted',
    'withoutDeleted',
  );
  overall('sheaf_store_up', '1 when the store gave its totals, else 0', (totals) =>
    totals ? 1 : 0,
  );
}
