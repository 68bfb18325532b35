// The index, the query and the snippets all cut text into words here, so they cannot disagree.

/** Accents, Hebrew and Arabic points, and what is invisible. An Indic vowel sign is no accent. */
const IGNORED =
  // eslint-disable-next-line no-misleading-character-class -- Each mark is meant on its own.
  /(?!\u200b)[\p{Cf}\p{Variation_Selector}\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\ufe20-\ufe2f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670]/gu;
/** Modifier apostrophes are letters to Unicode, but people type them as `'`. */
const NOT_IN_A_WORD = /[^\p{L}\p{N}\p{M}]|[\u02b9-\u02bf]/gu;
/** Korean has spaces, but joins its particles to the word. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}\u30fc]/gu;

/** Letters that Unicode does not take apart. */
const PLAIN: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ħ: 'h',
  ı: 'i',
  ł: 'l',
  ŧ: 't',
  ς: 'σ',
};

const MOST_REMEMBERED = 50_000;
const folded = new Map<string, string>();

function foldCharacter(character: string): string {
  let result = folded.get(character);
  if (result === undefined) {
    // Symbols go first, or "Sheaf™" would become one word ending in "tm".
    result = character
      .replace(IGNORED, '')
      .replace(NOT_IN_A_WORD, ' ')
      .normalize('NFKD')
      .toLowerCase()
      .replace(IGNORED, '')
      .normalize('NFC')
      .replace(NOT_IN_A_WORD, ' ')
      .replace(/./gu, (letter) => PLAIN[letter] ?? letter)
      .replace(UNSPACED, ' $& ');
    if (folded.size < MOST_REMEMBERED) folded.set(character, result);
  }
  return result;
}

/**
 * Takes case, accents and punctuation from all that is not ASCII, and makes each character of an
 * unspaced script a word. ASCII is left for the caller, since a database does that part faster.
 */
export function foldBeyondAscii(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text;
  return text.normalize('NFC').replace(/[^\0-\x7f]/gu, foldCharacter);
}

export function wordsOf(text: string): string[] {
  const plain = foldBeyondAscii(text).toLowerCase();
  return plain.match(/[a-z0-9\x80-\uffff]+/g) ?? [];
}

/** The words of what `foldBeyondAscii` gave, with a space between each two. Joining them is slower. */
export const withSingleSpaces = (folded: string): string =>
  folded
    .toLowerCase()
    .replace(/[^a-z0-9\x80-\uffff]{2,}|[^ a-z0-9\x80-\uffff]/g, ' ')
    .trim();

export const SHORTEST_WORD = 3;
const PLAIN_WORD = new RegExp(`^[\\p{L}\\p{M}]{${SHORTEST_WORD},40}$`, 'u');

/** A word of some language, unlike a number or a code. Only these have forms and corrections. */
export const isPlainWord = (word: string): boolean => PLAIN_WORD.test(word);

export interface PlacedWord {
  word: string;
  start: number;
  end: number;
}

/** The same words, each with its place in a text that is in Unicode's composed form (NFC). */
export function placedWordsOf(text: string): PlacedWord[] {
  const words: PlacedWord[] = [];
  let open: PlacedWord | undefined;
  let end = 0;
  for (const character of text) {
    const start = end;
    end += character.length;
    const plain = foldCharacter(character);
    if (open && plain === '') open.end = end;
    for (const letter of plain) {
      if (letter === ' ') open = undefined;
      else if (!open) words.push((open = { word: letter, start, end }));
      else {
        open.word += letter;
        open.end = end;
      }
    }
  }
  return words;
}
