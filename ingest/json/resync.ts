// Where a record of an array ends, when its own brackets and quotation marks cannot be trusted.

const MOST_OPEN = 200;
const FIRST_KEY = /\{\s*("[^"\n]{0,200}")/y;

function firstKeyAt(text: string, at: number): string | undefined {
  FIRST_KEY.lastIndex = at;
  return FIRST_KEY.exec(text)?.[1];
}

/**
 * The length of the broken record that `text` starts with, if another follows it there.
 * `indent` is the white space before the record, if it starts a line.
 */
export function lengthOfBroken(text: string, indent: string | undefined): number | undefined {
  const key = firstKeyAt(text, 0);
  const open: string[] = [];
  const isRecordAt = (at: number, gap: string): boolean => {
    const isAlike = firstKeyAt(text, at) === key;
    if (indent === undefined) return open.length === 0 || (isAlike && !open.includes('['));
    return gap.endsWith(`\n${indent}`) && (isAlike || indent !== '' || open.length === 0);
  };
  // Brackets count inside strings too, since a lost quotation mark turns the strings inside out.
  for (const { 0: found, 1: gap, index } of text.matchAll(/[[\]{}]|,(\s*)(?=\{)/g)) {
    if (gap !== undefined) {
      if (isRecordAt(index + found.length, gap)) return index;
    } else if (found === '[' || found === '{') {
      if (open.push(found) > MOST_OPEN) return undefined;
    } else {
      const opener = open.lastIndexOf(found === ']' ? '[' : '{');
      if (opener >= 0) open.length = opener;
    }
  }
  return undefined;
}
