/** Between two calls stitching only computes, so after this long no further call will come. */
const IDLE_MS = 250;

const byRequest = new WeakMap<object, SubgraphCalls>();

/**
 * The calls to subgraphs that one request makes. Stitching waits for ever on a field whose nested
 * requirements have failed. Once a call has failed and no more follow, such fields get its error.
 */
export class SubgraphCalls {
  private running = 0;
  private failure: Error | undefined;
  private timer: NodeJS.Timeout | undefined;
  private readonly waiting = new Set<(error: Error) => void>();

  static of(request: object): SubgraphCalls {
    const calls = byRequest.get(request) ?? new SubgraphCalls();
    byRequest.set(request, calls);
    return calls;
  }

  async run<Result extends { errors?: readonly Error[] }>(
    call: () => Promise<Result>,
  ): Promise<Result> {
    this.running++;
    clearTimeout(this.timer);
    try {
      const result = await call();
      this.failure ??= result.errors?.[0];
      return result;
    } finally {
      const { failure } = this;
      if (--this.running === 0 && failure) {
        // After the work that this result sets off, however long that takes.
        setImmediate(() => this.giveUpLater(failure));
      }
    }
  }

  /** The value, or the error that takes its place. It never rejects. */
  settle(value: PromiseLike<unknown>): Promise<unknown> {
    return new Promise((resolve) => {
      const finish = (result: unknown): void => {
        this.waiting.delete(finish);
        resolve(result);
      };
      this.waiting.add(finish);
      value.then(finish, (error: unknown) =>
        finish(error instanceof Error ? error : new Error(String(error))),
      );
    });
  }

  private giveUpLater(failure: Error): void {
    clearTimeout(this.timer);
    if (this.running > 0 || this.waiting.size === 0) return;
    this.timer = setTimeout(() => {
      for (const finish of [...this.waiting]) finish(failure);
    }, IDLE_MS);
  }
}
