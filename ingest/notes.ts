const MOST_KINDS = 100;

export type Figure = 'withheldMedia' | 'unrecognisedDois';

/** What a run has to say beside its counts. Warnings of one kind become one line. */
export class Notes {
  readonly figures: Record<Figure, number> = { withheldMedia: 0, unrecognisedDois: 0 };
  private readonly kinds = new Map<string, { count: number; place: string | undefined }>();
  private untold = 0;

  warn(message: string, place?: string): void {
    const kind = this.kinds.get(message);
    if (kind) kind.count++;
    else if (this.kinds.size >= MOST_KINDS) this.untold++;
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
