/** Shares one answer among callers, while it is on its way and for some seconds after. */
export class BriefCache<Value> {
  private answer: Promise<Value> | undefined;
  private expires = 0;

  constructor(private readonly seconds: number) {}

  get(load: () => Promise<Value>): Promise<Value> {
    if (this.answer && performance.now() < this.expires) return this.answer;
    this.expires = Infinity;
    this.answer = load().then(
      (value) => {
        this.expires = performance.now() + this.seconds * 1000;
        return value;
      },
      (error: unknown) => {
        this.expires = 0;
        throw error;
      },
    );
    return this.answer;
  }
}
