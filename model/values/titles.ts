import type { Description } from '../description.js';

/** Moves the first title that has no type to the front. The others keep their order. */
export function mainTitleFirst(description: Description): Description {
  const { titles } = description;
  const main = titles.findIndex((title) => title.type === undefined);
  if (main <= 0) return description;
  const others = titles.filter((_, index) => index !== main);
  return { ...description, titles: [...titles.slice(main, main + 1), ...others] };
}
