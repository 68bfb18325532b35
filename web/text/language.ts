const NAMES = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

export interface Tagged {
  language?: string | null;
}

/** `de` for `de-AT` or `ger`. Undefined for what names no language. */
export function languageOf(tag: string | null | undefined): string | undefined {
  try {
    const { language } = new Intl.Locale(tag ?? '');
    return NAMES.of(language) ? language : undefined;
  } catch {
    return undefined;
  }
}

export const languageName = (tag: string): string => {
  const language = languageOf(tag);
  return (language && NAMES.of(language)) ?? tag;
};

export const languagesOf = (items: Tagged[]): string[] => [
  ...new Set(items.flatMap(({ language }) => languageOf(language) ?? [])),
];

export type Choose = <Item extends Tagged>(items: Item[]) => Item[];

/** Hides an item only if its list has the chosen language, and the reader can switch to its own. */
export function chooser(chosen: string | undefined, offered: string[]): Choose {
  const others = offered.filter((language) => language !== chosen);
  return (items) =>
    chosen !== undefined && languagesOf(items).includes(chosen)
      ? items.filter(({ language }) => !others.includes(languageOf(language) ?? ''))
      : items;
}
