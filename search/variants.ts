import { TEXT_FIELDS, type TextField } from './fields.js';
import type { Phrase } from './text.js';

/** One way in which a record can have a phrase. The stores and the snippets all match by these. */
export interface Variant {
  /** Any of these runs of words will do. */
  runs: string[][];
  prefix: boolean;
  /** Never empty. */
  fields: readonly TextField[];
  /** The record must have one of these as a `textLanguage`. Undefined for every record. */
  languages?: string[];
}

const NAME_FIELDS: readonly TextField[] = ['creator', 'contributor'];
const LONGEST_NAME = 5;

/** Catalogues move the surname to the front: "Beethoven, Ludwig van". Any word may begin it. */
function otherOrders({ words, prefix, isQuoted }: Phrase): string[][] {
  // In Chinese, each character is a word, and their order is that of the name itself.
  const isName = words.length <= LONGEST_NAME && words.some(({ length }) => length > 1);
  if (!isQuoted || prefix || !isName) return [];
  return words.slice(1).map((_, at) => [...words.slice(at + 1), ...words.slice(0, at + 1)]);
}

/** A record has the phrase in one of `among` if it has any of these. */
export function variantsOf(phrase: Phrase, among: readonly TextField[] = TEXT_FIELDS): Variant[] {
  const { words, prefix, forms = [] } = phrase;
  const fields = among.filter((field) => phrase.fields?.includes(field) ?? true);
  const variants: Variant[] = [
    { runs: [words], prefix, fields },
    { runs: otherOrders(phrase), prefix, fields: fields.filter((f) => NAME_FIELDS.includes(f)) },
    ...forms.map(({ words: others, languages }) => ({
      runs: others.map((word) => [word]),
      prefix,
      fields,
      languages,
    })),
  ];
  return variants.filter((variant) => variant.runs.length > 0 && variant.fields.length > 0);
}
