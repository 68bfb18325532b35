import { createRequire } from 'node:module';
import {
  MessageChannel,
  receiveMessageOnPort,
  Worker,
  type ResourceLimits,
} from 'node:worker_threads';
import { messageOf } from '../../model/errors.js';
import type { WorkerData, WorkerSettings } from './jobs.js';

/** Waits for a job's result. Undefined if there is none. Ask once for each job. */
export type Later<Result> = () => Promise<Result | undefined>;

/** One worker thread. It does its jobs in order, and has no results once it has ended. */
export class Thread {
  /** Settles when it can take jobs, or has ended. */
  readonly started: Promise<void>;
  /** Why it ended, if it has. */
  failure: string | undefined;
  private readonly worker: Worker;
  /**
   * Results wait in this channel until they are asked for, where the garbage collector need not
   * copy them. The worker's own port only tells that it has started, and that a job is done.
   */
  private readonly channel = new MessageChannel();
  /** Results that had to leave the channel because a later one was asked for first. */
  private readonly results = new Map<number, unknown>();
  private readonly waiting: (() => void)[] = [];
  private hasStarted = false;
  private sent = 0;
  private received = 0;

  constructor(settings: WorkerSettings, resourceLimits: ResourceLimits) {
    // package.json names the built file, which a thread needs even when this one runs from source.
    const file = createRequire(import.meta.url).resolve('#import-worker');
    const workerData: WorkerData = { ...settings, results: this.channel.port2 };
    this.started = new Promise((resolve) => this.waiting.push(resolve));
    this.worker = new Worker(file, {
      workerData,
      transferList: [workerData.results],
      resourceLimits,
      execArgv: [],
    });
    this.worker.on('message', () => {
      this.hasStarted = true;
      this.waiting.shift()?.();
    });
    this.worker.on('error', (error) => (this.failure = messageOf(error)));
    this.worker.on('exit', (status) => {
      this.failure ??= `exit status ${status}`;
      for (const resolve of this.waiting.splice(0)) resolve();
    });
  }

  /** How many jobs it has not done. Infinity while it can take none. */
  get load(): number {
    return this.hasStarted && this.failure === undefined ? this.waiting.length : Infinity;
  }

  run<Result>(job: unknown): Later<Result> {
    const number = this.sent++;
    const done = new Promise<void>((resolve) => this.waiting.push(resolve));
    this.worker.postMessage(job);
    return () => done.then(() => this.resultOf(number) as Result | undefined);
  }

  private resultOf(number: number): unknown {
    const next = (): unknown => receiveMessageOnPort(this.channel.port1)?.message;
    if (number < this.received) {
      const result = this.results.get(number);
      this.results.delete(number);
      return result;
    }
    for (; this.received < number; this.received++) this.results.set(this.received, next());
    this.received++;
    return next();
  }

  async close(): Promise<void> {
    this.channel.port1.close();
    await this.worker.terminate();
  }
}
