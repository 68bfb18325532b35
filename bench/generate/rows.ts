import { Random } from './random.js';
import * as words from './words.js';

/** One object of a small museum. Its keys name fields, so it needs no mapping. */
function record(seed: number, index: number): Record<string, string> {
  const random = new Random(seed, 'row', index);
  return {
    identifier: `INV-${index}`,
    title: words.phrase(random, 3, 12),
    creator: random.zipf(words.MAKERS),
    subject: random.zipf(words.SUBJECTS),
    description: words.prose(random, 1, 3),
    date: String(random.between(1750, 2024)),
    place: random.zipf(words.PLACES),
    media: `https://partner.example.org/images/${index}.jpg`,
    rights: random.zipf(words.RIGHTS),
  };
}

const row = (cells: string[]): string =>
  `${cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join()}\r\n`;

export function* csvFile(seed: number, count: number): Generator<string> {
  yield row(Object.keys(record(seed, 0)));
  for (let index = 0; index < count; index++) yield row(Object.values(record(seed, index)));
}

/** The same records as one array, on one line. */
export function* jsonFile(seed: number, count: number): Generator<string> {
  yield '[';
  for (let index = 0; index < count; index++) {
    yield (index > 0 ? ',' : '') + JSON.stringify(record(seed, index));
  }
  yield ']';
}
