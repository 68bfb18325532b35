import { createRequire } from 'node:module';
import { deserialize, serialize } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../model/errors.js';
import type { WorkerSettings } from './jobs.js';

/**
 * Gives a job's result, or undefined if there is none. The result stays bytes until it is asked for,
 * where the garbage collector need not look at it.
 */
export type Later<Result> = () => Promise<Result | undefined>;

/** One worker thread. It answers its jobs in order, and with undefined once it has ended. */
export class Thread {
  /** Settles when it can take jobs, or has ended. */
  readonly started: Promise<unknown>;
  /** Why it ended, if it has. */
  failure: string | undefined;
  private readonly worker: Worker;
  /** One for each answer that is still to come. The first answer says that it has started. */
  private readonly waiting: ((answer: Uint8Array | undefined) => void)[] = [];
  private hasStarted = false;

  constructor(workerData: WorkerSettings) {
    // package.json names the built file, which a thread needs even when this one runs from source.
    const file = createRequire(import.meta.url).resolve('#import-worker');
    this.started = new Promise((resolve) => this.waiting.push(resolve));
    this.worker = new Worker(file, { workerData, execArgv: [] });
    this.worker.on('message', (answer: Uint8Array) => {
      this.hasStarted = true;
      this.waiting.shift()?.(answer);
    });
    this.worker.on('error', (error) => (this.failure = messageOf(error)));
    this.worker.on('exit', (status) => {
      this.failure ??= `exit status ${status}`;
      for (const resolve of this.waiting.splice(0)) resolve(undefined);
    });
  }

  /** How many jobs it has not answered. Infinity while it can take none. */
  get load(): number {
    return this.hasStarted && this.failure === undefined ? this.waiting.length : Infinity;
  }

  run<Result>(job: unknown): Later<Result> {
    const message = serialize(job);
    this.worker.postMessage(message, [message.buffer]);
    const answer = new Promise<Uint8Array | undefined>((resolve) => this.waiting.push(resolve));
    return () => answer.then((bytes) => bytes && (deserialize(bytes) as Result | undefined));
  }

  async close(): Promise<void> {
    await this.worker.terminate();
  }
}
