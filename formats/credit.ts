import { distinct } from '../model/lists.js';

const WORD_BREAKS = /[^\p{L}\p{N}]+/gu;

const asWords = (text: string): string =>
  ` ${text.toLowerCase().replace(WORD_BREAKS, ' ').trim()} `;

/** All whom a licence says to credit: the names that no credit line has already, then the lines. */
export function creditFor(names: string[], lines: string[]): string | undefined {
  if (names.length + lines.length === 0) return undefined;
  const said = asWords(lines.join(' '));
  const unsaid = names.filter((name) => !said.includes(asWords(name)));
  return distinct([...unsaid, ...lines]).join('; ') || undefined;
}
