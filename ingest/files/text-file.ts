import { SheafError } from '../../model/errors.js';
import { publicUrl } from '../../model/public-url.js';
import { currentTime, formatTime } from '../../model/time.js';
import { readTextStream, TextError } from '../../text/stream.js';
import type { Ingestion } from '../run/ingestion.js';
import type { Delivery } from '../run/received.js';
import type { Input } from './kind.js';

// What the kinds of file that hold a table or JSON share.

/** How much the quarantine keeps of a record that is past its limit. */
export const KEPT_SIZE = 64 * 1024;

/** The text of an input, a piece at a time, with `\n` between its lines. */
export async function* textOf(
  { name, chunks, isCorrection }: Input,
  { writer, tally }: Ingestion,
): AsyncGenerator<string> {
  const hints = { encoding: isCorrection ? undefined : writer.settings.encoding };
  // The rest of a line's end may be in the next piece.
  let held = '';
  try {
    for await (const piece of readTextStream(chunks, hints, (said) =>
      tally.notes.warn(said, name),
    )) {
      const text = held + piece;
      held = /\r{1,2}$/.exec(text.slice(-2))?.[0] ?? '';
      yield text.slice(0, text.length - held.length).replace(/\r\r?\n|\r/g, '\n');
    }
  } catch (error) {
    throw error instanceof TextError ? new SheafError('BAD_INPUT', error.message) : error;
  }
  if (held) yield '\n';
}

/** The start of a text, once `isEnough` says so or the text has ended, and the whole text. */
export async function peekText(
  pieces: AsyncGenerator<string>,
  isEnough: (start: string) => boolean,
): Promise<[start: string, whole: AsyncGenerator<string>]> {
  let start = '';
  // Asked each time that the size has doubled, so that the work stays linear.
  for (let asked = 0; ;) {
    const step = await pieces.next();
    if (step.done) break;
    start += step.value;
    if (start.length < 2 * asked) continue;
    if (isEnough(start)) break;
    asked = start.length;
  }
  async function* whole(): AsyncGenerator<string> {
    yield start;
    yield* pieces;
  }
  return [start, whole()];
}

/** Makes the delivery of each record that arrives now from the source. */
export function deliveries({ writer }: Ingestion): (place: string) => Delivery {
  const baseUrl = publicUrl(writer.settings.url);
  const harvestDate = formatTime(currentTime());
  return (place) => ({ place, baseUrl, harvestDate });
}
