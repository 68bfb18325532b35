import { unescape } from 'node:querystring';
import { fingerprint } from '../../model/hash.js';
import { distinct } from '../../model/lists.js';

const ADDRESS = /https?:\/\/[^\s"'<>]*[^\s"'<>.,;:)\\]/gi;
const SCHEME = /^https?:/i;

/** Short, and no slice of the input: there may be one for each of 100,000 components. */
export const addressKey = (url: string): string => fingerprint(unescape(url.replace(SCHEME, '')));

/** Many addresses, and a search for them in a text that costs no more than the text is long. */
export class AddressSet {
  private readonly keys = new Set<string>();
  /**
   * In a text, an address with a space or a closing bracket seems to end early. For each such
   * beginning, this has how many more characters the whole addresses have.
   */
  private readonly rests = new Map<string, Set<number>>();

  get isEmpty(): boolean {
    return this.keys.size === 0;
  }

  add(url: string): void {
    this.keys.add(addressKey(url));
    for (const spelling of distinct([url, unescape(url)])) {
      const [start] = spelling.match(ADDRESS) ?? [];
      if (start === undefined || start === spelling) continue;
      const key = addressKey(start);
      this.rests.set(
        key,
        (this.rests.get(key) ?? new Set<number>()).add(spelling.length - start.length),
      );
    }
  }

  /** As the text spells them. */
  foundIn(text: string): string[] {
    const candidates = Array.from(text.matchAll(ADDRESS)).flatMap(({ 0: start, index }) => [
      start,
      start.replace(/[?#].*/, ''),
      ...Array.from(this.rests.get(addressKey(start)) ?? [], (rest) =>
        text.slice(index, index + start.length + rest),
      ),
    ]);
    return distinct(candidates).filter((url) => this.keys.has(addressKey(url)));
  }
}
