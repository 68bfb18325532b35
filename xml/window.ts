/** The stretch of a document's text that is still needed. Offsets are the whole document's. */
export class TextWindow {
  /** The last piece is kept apart, since joining it to the text before would copy them both. */
  private earlier = '';
  private last = '';

  constructor(private start = 0) {}

  get end(): number {
    return this.startOfLast + this.last.length;
  }

  private get startOfLast(): number {
    return this.start + this.earlier.length;
  }

  append(text: string): void {
    this.earlier += this.last;
    this.last = text;
  }

  slice(from: number, end = Infinity): string {
    // Long slices then share one string. Each that spanned both parts would be a copy.
    if (this.startOfLast - from > this.last.length) this.append('');
    const { start, startOfLast, earlier, last } = this;
    const rest = last.slice(Math.max(from - startOfLast, 0), Math.max(end - startOfLast, 0));
    return from < startOfLast ? earlier.slice(from - start, end - start) + rest : rest;
  }

  /** Where the tag that ends at `end` starts. No tag has `<` inside it. */
  startOfTag(end: number): number {
    const { start, startOfLast, earlier, last } = this;
    const inLast = end > startOfLast ? last.lastIndexOf('<', end - 1 - startOfLast) : -1;
    return inLast >= 0 ? startOfLast + inLast : start + earlier.lastIndexOf('<', end - 1 - start);
  }

  /** Forgets what stands before `offset`. */
  moveTo(offset: number): void {
    if (offset === this.start) return;
    this.last = this.last.slice(Math.max(offset - this.startOfLast, 0));
    this.earlier = this.earlier.slice(offset - this.start);
    this.start = offset;
  }
}
