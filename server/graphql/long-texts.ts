import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';

/** Writing this many characters as JSON takes a millisecond or two. */
const STEP = 256 * 1024;

/**
 * Yoga and Apollo Server write an answer's JSON in one step, and with the XML of a large finding
 * aid that would hold up other requests. So long texts are taken out of the answer before they
 * write it, and put into their JSON afterwards, a little at a time.
 */
export class LongTexts {
  private readonly texts: string[] = [];
  /** Stands for each text. It is random, so no record can hold it. */
  private marker: string | undefined;

  /** Changes `data`. */
  takeFrom(data: unknown): void {
    if (typeof data !== 'object' || data === null) return;
    const fields = data as Record<string, unknown>;
    for (const name of Object.keys(fields)) {
      const value = fields[name];
      if (typeof value !== 'string') this.takeFrom(value);
      else if (value.length > STEP) fields[name] = this.markerFor(value);
    }
  }

  private markerFor(text: string): string {
    return `${(this.marker ??= randomUUID())}${this.texts.push(text) - 1}`;
  }

  async putInto(json: string): Promise<string | Buffer> {
    if (this.marker === undefined) return json;
    const pieces: Buffer[] = [];
    // Splitting on a group gives JSON and a text's number in turn.
    for (const [index, piece] of json.split(new RegExp(`${this.marker}(\\d+)`)).entries()) {
      if (index % 2 === 0) pieces.push(Buffer.from(piece));
      const text = index % 2 === 0 ? '' : (this.texts[Number(piece)] ?? '');
      for (let at = 0; at < text.length; at += STEP) {
        await nextTurn();
        // A surrogate pair that is cut here becomes two escapes, which JSON reads as the pair.
        pieces.push(Buffer.from(JSON.stringify(text.slice(at, at + STEP)).slice(1, -1)));
      }
    }
    return Buffer.concat(pieces);
  }
}
