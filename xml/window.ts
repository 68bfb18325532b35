/** The stretch of a document's text that is still needed. Offsets are the whole document's. */
export class TextWindow {
  private text = '';

  constructor(private start = 0) {}

  get end(): number {
    return this.start + this.text.length;
  }

  append(text: string): void {
    this.text += text;
  }

  slice(from: number, end = Infinity): string {
    return this.text.slice(from - this.start, end - this.start);
  }

  /** Where the tag that ends at `end` starts. No tag has `<` inside it. */
  startOfTag(end: number): number {
    return this.text.lastIndexOf('<', end - 1 - this.start) + this.start;
  }

  /** Forgets what stands before `offset`. */
  moveTo(offset: number): void {
    if (offset === this.start) return;
    this.text = this.slice(offset);
    this.start = offset;
  }
}
