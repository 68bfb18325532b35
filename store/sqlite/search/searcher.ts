import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { messageOf, SheafError } from '../../../model/errors.js';
import { SEARCH_LIMITS, tookTooLong, tooManyWaiting } from '../../search.js';
import type { Answer, Question, Reply, WorkerData } from './worker.js';

interface Job {
  query: Question;
  resolve(answer: Answer): void;
  reject(error: Error): void;
}

/**
 * Runs searches one at a time in a thread with its own connection, so that none holds up the event
 * loop. The thread is asked to stop and never terminated, which is unsafe inside SQLite.
 */
export class Searcher {
  private worker?: Worker;
  private running?: Job;
  private waiting: Job[] = [];
  private isClosed = false;
  private readonly cancelled = new Int32Array(new SharedArrayBuffer(4));

  constructor(
    private readonly path: string,
    private readonly limits = SEARCH_LIMITS,
  ) {}

  async ask(query: Question): Promise<Answer> {
    if (this.isClosed) throw this.unavailable('it is closed');
    const { waiting, seconds } = this.limits;
    if (this.waiting.length >= waiting) throw tooManyWaiting(waiting);
    let timer: NodeJS.Timeout | undefined;
    return new Promise<Answer>((resolve, reject) => {
      const job = { query, resolve, reject };
      timer = setTimeout(() => this.abandon(job, tookTooLong(seconds)), seconds * 1000);
      this.waiting.push(job);
      this.next();
    }).finally(() => clearTimeout(timer));
  }

  private unavailable(reason: string): SheafError {
    return new SheafError('STORE_UNAVAILABLE', `cannot search the store ${this.path}: ${reason}`);
  }

  private abandon(job: Job, error: Error): void {
    if (job === this.running) Atomics.store(this.cancelled, 0, 1);
    this.waiting = this.waiting.filter((other) => other !== job);
    job.reject(error);
  }

  private next(): void {
    if (this.running) return;
    this.running = this.waiting.shift();
    if (!this.running) return;
    Atomics.store(this.cancelled, 0, 0);
    (this.worker ??= this.start()).postMessage(this.running.query);
  }

  private settle(outcome: Answer | Error): void {
    if (outcome instanceof Error) this.running?.reject(outcome);
    else this.running?.resolve(outcome);
    this.running = undefined;
    this.next();
  }

  private start(): Worker {
    // package.json names the built file, which a thread needs even when this one runs from source.
    const file = createRequire(import.meta.url).resolve('#search-worker');
    const workerData: WorkerData = { path: this.path, cancelled: this.cancelled };
    const worker = new Worker(file, { workerData, execArgv: [] });
    let reason = 'its thread ended';
    worker.on('message', (reply: Reply) => {
      if ('answer' in reply) this.settle(reply.answer);
      else if (reply.code) this.settle(new SheafError(reply.code, reply.message));
      else this.settle(new Error(reply.message));
    });
    worker.on('error', (error) => (reason = messageOf(error)));
    worker.on('exit', () => {
      this.worker = undefined;
      this.settle(this.unavailable(reason));
    });
    // A search's own timer keeps the process alive for as long as it is needed.
    worker.unref();
    return worker;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const job of [...this.waiting, this.running]) {
      if (job) this.abandon(job, this.unavailable('it is closed'));
    }
    const { worker } = this;
    if (!worker) return;
    worker.ref();
    worker.postMessage('close');
    await new Promise((resolve) => worker.once('exit', resolve));
  }
}
