// Where a record of an array ends, when its own brackets and quotation marks cannot be trusted.

const MOST_OPEN = 200;
/** The first key, and the second if a plain value stands between them. */
const FIRST_KEYS =
  /\{\s*("[^"\n]{0,200}")(?:\s*:\s*(?:"[^"]{0,2000}"|[\w.+-]+)\s*,\s*("[^"\n]{0,200}"))?/y;

/** Nested objects often start with `id` as records do, so one key is not enough to tell them apart. */
function firstKeysAt(text: string, at: number): string | undefined {
  FIRST_KEYS.lastIndex = at;
  return FIRST_KEYS.exec(text)?.slice(1).join();
}

/** Updates the open brackets. A closing one also closes all that were left open inside it. */
function follow(bracket: string, open: string[]): void {
  if (bracket === '[' || bracket === '{') {
    if (open.length < MOST_OPEN) open.push(bracket);
    return;
  }
  const opener = open.lastIndexOf(bracket === ']' ? '[' : '{');
  if (opener >= 0) open.length = opener;
}

/** The length of a broken record that is the last of its array, if the array ends in `text`. */
export function lengthOfLast(text: string): number | undefined {
  const open: string[] = [];
  for (const { 0: bracket, index } of text.matchAll(/[[\]{}]/g)) {
    if (bracket === ']' && !open.includes('[')) return text.slice(0, index).trimEnd().length;
    follow(bracket, open);
  }
  return undefined;
}

/**
 * The length of the broken record that `text` starts with, if another follows it there.
 * `indent` is the white space before the record, if it starts a line.
 */
export function lengthOfBroken(text: string, indent: string | undefined): number | undefined {
  const keys = firstKeysAt(text, 0);
  const open: string[] = [];
  const isRecordAt = (at: number, gap: string): boolean => {
    const isAlike = firstKeysAt(text, at) === keys;
    if (indent === undefined) return open.length === 0 || (isAlike && !open.includes('['));
    return gap.endsWith(`\n${indent}`) && (isAlike || indent !== '' || open.length === 0);
  };
  // Brackets count inside strings too, since a lost quotation mark turns the strings inside out.
  for (const { 0: found, 1: gap, index } of text.matchAll(/[[\]{}]|,(\s*)(?=\{)/g)) {
    if (gap !== undefined) {
      if (isRecordAt(index + found.length, gap)) return index;
    } else follow(found, open);
  }
  return undefined;
}
