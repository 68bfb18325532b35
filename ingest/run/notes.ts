const MOST_KINDS = 100;

/** What a run has to say beside its counts. Warnings of one kind become one line. */
export class Notes {
  private readonly kinds = new Map<string, { count: number; place: string | undefined }>();
  /** Counted apart, so that remarks on records never push out a file that is missing. */
  private readonly told = { remarks: 0, misses: 0 };
  private untold = 0;
  private postponed: (() => void)[] | undefined;
  firstMiss: string | undefined;

  /** One with no place is about the whole run, and is always told. */
  warn(message: string, place?: string): void {
    this.add(message, place, place === undefined ? undefined : 'remarks');
  }

  /** What could not be read, each on a line of its own. */
  miss(line: string): void {
    this.firstMiss ??= line;
    this.add(line, undefined, 'misses');
  }

  /** Holds back what comes from now on, so that it follows what the work of `resumeAfter` notes. */
  postpone(): void {
    this.postponed = [];
  }

  async resumeAfter(work: () => Promise<void>): Promise<void> {
    const { postponed = [] } = this;
    this.postponed = undefined;
    await work().finally(() => postponed.forEach((add) => add()));
  }

  private add(message: string, place?: string, group?: keyof Notes['told']): void {
    if (this.postponed) {
      this.postponed.push(() => this.add(message, place, group));
      return;
    }
    const kind = this.kinds.get(message);
    if (kind) kind.count++;
    else if (group && ++this.told[group] > MOST_KINDS) this.untold++;
    else this.kinds.set(message, { count: 1, place });
  }

  lines(): string[] {
    const lines = Array.from(this.kinds, ([message, { count, place }]) => {
      const more = count > 1 ? ` (and ${count - 1} more like it)` : '';
      return `${place === undefined ? '' : `${place}: `}${message}${more}`;
    });
    return this.untold > 0 ? [...lines, `and ${this.untold} more warnings`] : lines;
  }
}
