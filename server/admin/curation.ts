import { fork, type ChildProcess } from 'node:child_process';
import { createRequire } from 'node:module';
import type { Curation, ResultOf } from '../../curation/operations.js';
import { SheafError } from '../../model/errors.js';
import type { PortalReport, SourceReport } from '../../model/report.js';
import type { StoredToken } from '../../model/token.js';
import { openWriteStore } from '../../publishing/open.js';
import type { WriteStore } from '../../publishing/write-store.js';
import type { ReadStore } from '../../store/read-store.js';
import type { Services } from '../services.js';
import type { CurationSettings, Job, Reply } from './job.js';
import type { LongRead } from './long-reads.js';
import { Previews } from './previews.js';

export interface OpenCuration {
  /** For one request. What it writes is logged under this name. */
  signedBy(author: string | undefined): Curation;
  tokens(): Promise<StoredToken[]>;
  /** Works with a store in which this draft is public. */
  readDraft<Result>(name: string, work: (store: ReadStore) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

function inWorker(job: Job, workers: Set<ChildProcess>): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const worker = fork(createRequire(import.meta.url).resolve('#admin-worker'), {
      execArgv: [],
      serialization: 'advanced',
    });
    workers.add(worker);
    worker.on('error', reject);
    worker.once('close', (status, signal) => {
      workers.delete(worker);
      reject(new Error(`the process for "${job.name}" ended with ${signal ?? String(status)}`));
    });
    worker.once('message', (reply: Reply) => {
      if ('result' in reply) resolve(reply.result);
      else if (reply.code === undefined) reject(new Error(reply.message));
      else reject(new SheafError(reply.code === 'USAGE' ? 'BAD_INPUT' : reply.code, reply.message));
    });
    worker.send(job);
  });
}

/** Reads in this process, and writes in a new one each time, so that no write waits for a run. */
export function openCuration(
  services: Services,
  settings: CurationSettings | undefined,
): OpenCuration {
  const workers = new Set<ChildProcess>();
  let reader: Promise<WriteStore> | undefined;
  const available = <Part>(part: Part | undefined): Part => {
    if (part) return part;
    throw new SheafError(
      'UNSUPPORTED',
      services.store.kind === 'docstore'
        ? 'A DocStore is never written to, so it has no runs, quarantine or rulings. Move to a store of your own with "sheaf copy URL --store FILE".'
        : 'This server was started without a store to curate.',
    );
  };
  const readsInProgress = new Map<string, Promise<unknown>>();
  /** A repeated request, as when a page is reloaded, waits for the worker that is running already. */
  const readLong = (name: LongRead, input: object): Promise<unknown> => {
    const key = JSON.stringify([name, input]);
    const result =
      readsInProgress.get(key) ??
      inWorker({ ...available(settings), name, input }, workers).finally(() =>
        readsInProgress.delete(key),
      );
    readsInProgress.set(key, result);
    return result;
  };
  const previews = new Previews((source, path) => readLong('preview', { source, path }));
  const reading: Omit<Curation, 'write'> = {
    publicView: services,
    async tables() {
      reader ??= openWriteStore(available(settings).store, { readonly: true }).catch(
        (error: unknown) => {
          reader = undefined;
          throw error;
        },
      );
      return (await reader).tables;
    },
    report: async (source) => (await readLong('report', { source })) as SourceReport,
    portalReport: async (source, portal) =>
      (await readLong('report', { source, portal })) as PortalReport,
    status: async (mostRuns) => available(services.scheduler).status(mostRuns),
    configurationError: async () => available(services.scheduler).configurationError(),
    harvestNow: async (source, full) => available(services.scheduler).harvestNow(source, full),
  };
  return {
    signedBy: (author) => ({
      ...reading,
      async write(name, input) {
        const job = { ...available(settings), name, input: { ...input, author } };
        return (await inWorker(job, workers)) as ResultOf<typeof name>;
      },
    }),
    tokens: async () => (await (await reading.tables()).settings()).tokens ?? [],
    readDraft: async (name, work) => previews.read(await reading.tables(), name, work),
    async close() {
      // Each stops at its next checkpoint.
      for (const worker of workers) worker.kill();
      await previews.close();
      await (await reader)?.close();
    },
  };
}
