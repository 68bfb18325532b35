/**
 * Holds text back from the parser until an end tag has come. A tree takes twenty times the memory
 * of its text, so a record of very many elements is measured before the rest of it is parsed.
 */
export class LookAhead {
  private pieces: string[] = [];
  /** The end of the last text, since the tag may be cut in two. */
  private tail = '';

  get isHolding(): boolean {
    return this.pieces.length > 0;
  }

  /** The text that may be parsed now. `name` is that of the element to wait for, if any. */
  pass(text: string, name: string | undefined): string {
    const isHeld = name !== undefined && !(this.tail + text).includes(`</${name}`);
    this.tail = (text.length > 200 ? text : this.tail + text).slice(-200);
    if (!isHeld && !this.isHolding) return text;
    this.pieces.push(text);
    return isHeld ? '' : this.pieces.splice(0).join('');
  }
}
