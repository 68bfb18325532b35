/** An enum member's name from the model's word: `ill-formed` is `ILL_FORMED`. */
export const enumName = (word: string): string => word.toUpperCase().replaceAll('-', '_');

export function membersOf<Word extends string>(words: readonly Word[]): Record<string, Word> {
  return Object.fromEntries(words.map((word) => [enumName(word), word]));
}
