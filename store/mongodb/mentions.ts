import { escapeRegExp } from '../../model/strings.js';
import { textOf } from './contents.js';
import { contentId, numberIn, type ContentRow } from './schema.js';
import type { Session } from './session.js';

/** A large original is stored in pieces, and has their number as its data. */
type Original = ContentRow | { _id: string; data: number };

const isWhole = (row: Original): row is ContentRow => typeof row.data !== 'number';

/** The numbers of at least those holdings in a range whose original has this text. */
export async function holdingsThatMention(
  session: Session,
  text: string,
  after: number,
  last: number,
): Promise<number[]> {
  const pattern = new RegExp(escapeRegExp(text), 'i');
  const _id = { $gt: contentId('original', after), $lte: contentId('original', last) } as never;
  const options = { session: session.session, promoteBuffers: true };
  const numbers: number[] = [];
  for await (const row of session.collection('contents').find<Original>({ _id }, options)) {
    if (!isWhole(row) || pattern.test(textOf(row))) numbers.push(numberIn(row._id));
  }
  return numbers;
}
