import { Random } from './random.js';
import * as words from './words.js';

const LEVELS = ['series', 'subseries', 'file', 'item'];

/** A component up to its children. As in real finding aids, four in five have no `id`. */
function opening(random: Random, index: number, depth: number): string {
  const year = random.between(1800, 2000);
  const end = year + random.between(0, 20);
  return [
    `<c level="${LEVELS[depth]}"${random.chance(0.2) ? ` id="c${index}"` : ''}><did>`,
    `<unitid>A/${index}</unitid><unittitle>${words.phrase(random, 2, 9)}</unittitle>`,
    `<unitdate normal="${year}/${end}">${year}-${end}</unitdate>`,
    `<container type="box">${Math.ceil(index / 20)}</container></did>`,
    random.chance(0.3) ? `<scopecontent><p>${words.prose(random, 1, 3)}</p></scopecontent>` : '',
    random.chance(0.1)
      ? `<controlaccess><subject>${random.zipf(words.SUBJECTS)}</subject></controlaccess>`
      : '',
    '\n',
  ].join('');
}

/** One EAD 2002 finding aid with this many components, on four levels. */
export function* findingAid(seed: number, components: number): Generator<string> {
  const random = new Random(seed, 'ead');
  const title = words.phrase(random, 3, 6);
  yield `<?xml version="1.0" encoding="UTF-8"?>
<ead xmlns="urn:isbn:1-931666-22-9"><eadheader><eadid>A</eadid><filedesc><titlestmt><titleproper>${title}</titleproper></titlestmt></filedesc></eadheader>
<archdesc level="fonds"><did><unitid>A</unitid><unittitle>${title}</unittitle><repository><corpname>${random.pick(words.INSTITUTIONS)}</corpname></repository></did>
<scopecontent><p>${words.prose(random, 5, 20)}</p></scopecontent><dsc>\n`;
  let made = 0;
  function* level(depth: number, siblings: number): Generator<string> {
    for (let sibling = 0; sibling < siblings && made < components; sibling++) {
      yield opening(random, ++made, depth);
      if (depth < 2) yield* level(depth + 1, random.between(5, 60));
      else if (depth === 2 && random.chance(0.2)) yield* level(3, random.between(1, 12));
      yield '</c>\n';
    }
  }
  yield* level(0, Infinity);
  yield '</dsc></archdesc></ead>\n';
}
