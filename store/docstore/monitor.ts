import { Counter, Histogram, type Registry } from 'prom-client';
import type { Logger } from '../../telemetry/logger.js';
import type { Attempt } from './client.js';

const MOST_REMEMBERED = 1000;

/** What the operator sees of the DocStore: log lines and metrics. */
export class Monitor {
  private readonly requests: Counter<'type' | 'outcome'>;
  private readonly duration: Histogram<'type'>;
  private readonly malformedDocuments: Counter<'outcome'>;
  private readonly logged = new Set<string>();

  constructor(
    private readonly logger: Logger | undefined,
    registry: Registry | undefined,
  ) {
    const registers = registry ? [registry] : [];
    this.requests = new Counter({
      name: 'sheaf_docstore_requests_total',
      help: 'Requests to the DocStore, retries included',
      labelNames: ['type', 'outcome'],
      registers,
    });
    this.duration = new Histogram({
      name: 'sheaf_docstore_request_duration_seconds',
      help: 'Time that a request to the DocStore took, with its wait for a connection',
      labelNames: ['type'],
      buckets: [0.01, 0.05, 0.25, 1, 5, 30, 120],
      registers,
    });
    this.malformedDocuments = new Counter({
      name: 'sheaf_docstore_malformed_documents_total',
      help: 'Times that a malformed document was met, and skipped or served in part',
      labelNames: ['outcome'],
      registers,
    });
    for (const outcome of ['skipped', 'served']) this.malformedDocuments.inc({ outcome }, 0);
  }

  attempted({ type, seconds, requestId, failure }: Attempt, address: string): void {
    this.requests.inc({ type, outcome: failure === undefined ? 'ok' : 'failed' });
    this.duration.observe({ type }, seconds);
    if (failure === undefined) return;
    this.logger?.warn({ docStore: address, type, requestId, failure }, 'DocStore request failed');
  }

  /** Counted each time, but logged once, since every harvest meets the same documents again. */
  malformed(outcome: 'skipped' | 'served', document: string, cause: string): void {
    this.malformedDocuments.inc({ outcome });
    const line = `${document} ${cause}`;
    if (this.logged.has(line)) return;
    if (this.logged.size >= MOST_REMEMBERED) this.logged.clear();
    this.logged.add(line);
    this.logger?.warn({ document, cause, outcome }, 'malformed DocStore document');
  }
}
