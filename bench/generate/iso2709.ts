import { Random } from './random.js';
import * as words from './words.js';

const digits = (value: number, width: number): string => String(value).padStart(width, '0');

/** Each field is its tag and its content, with `$` before each subfield. */
export function marcRecord(fields: string[]): string {
  let [directory, data, size] = ['', '', 0];
  for (const field of fields) {
    const content = `${field.slice(3).replaceAll('&amp;', '&').replaceAll('$', '\x1F')}\x1E`;
    const length = Buffer.byteLength(content);
    directory += field.slice(0, 3) + digits(length, 4) + digits(size, 5);
    data += content;
    size += length;
  }
  const base = 25 + directory.length;
  return `${digits(base + size + 1, 5)}nam a22${digits(base, 5)} i 4500${directory}\x1E${data}\x1D`;
}

function book(seed: number, index: number): string {
  const random = new Random(seed, 'iso2709', index);
  const year = random.between(1850, 2024);
  const subject = (): string =>
    `650 0$a${random.zipf(words.SUBJECTS)}$z${random.zipf(words.PLACES)}.`;
  return marcRecord([
    `001${digits(index, 9)}`,
    `008240101s${year}    fi            000 0 ${random.pick(['eng', 'fin', 'ger'])} d`,
    `020  $a978${digits(index, 10)}`,
    `1102 $a${random.zipf(words.MAKERS)},$eauthor.`,
    `24510$a${words.phrase(random, 2, 6)} :$b${words.phrase(random, 3, 8)}.`,
    `264 1$a${random.zipf(words.PLACES)} :$b${random.zipf(words.INSTITUTIONS)},$c${year}.`,
    `300  $a${random.between(20, 900)} pages ;$c24 cm`,
    `520  $a${words.prose(random, 1, 5)}`,
    `540  $u${random.pick(words.RIGHTS)}`,
    ...Array.from({ length: random.between(1, 4) }, subject),
    `85640$uhttps://library.example.org/record/${index}`,
    `85640$uhttps://library.example.org/files/${index}.pdf`,
    `952  $aStacks$p${digits(index, 12)}`,
  ]);
}

/** MARC 21 in UTF-8. */
export function* iso2709File(seed: number, count: number): Generator<string> {
  for (let index = 0; index < count; index++) yield book(seed, index);
}
