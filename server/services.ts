import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Registry } from 'prom-client';
import type { Curation } from '../curation/operations.js';
import type { Repository } from '../model/repository.js';
import type { Sets } from '../sets/sets.js';
import type { ReadStore } from '../store/read-store.js';
import type { Logger } from '../telemetry/logger.js';

/** Starts runs, and tells how they went. */
export type Scheduler = Pick<Curation, 'status' | 'harvestNow' | 'configurationError'>;

/** What every route works with. */
export interface Services {
  store: ReadStore;
  sets: Sets;
  repository: Repository;
  logger: Logger;
  registry: Registry;
  /** Absent in front of a DocStore. */
  scheduler?: Scheduler;
}

/** Answers one request. The router has matched the path and set the `X-Request-Id` header. */
export type Route = (
  request: IncomingMessage,
  response: ServerResponse,
  requestId: string,
) => Promise<void>;
