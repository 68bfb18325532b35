import type { Description, Title } from '../description.js';

export const isSubtitle = ({ type }: Title): boolean => /^sub.?title$/i.test(type ?? '');

/**
 * Moves the main title to the front: the first that has no type, else the first that is no
 * subtitle. The others keep their order.
 */
export function mainTitleFirst(description: Description): Description {
  const { titles } = description;
  let main = titles.findIndex((title) => title.type === undefined);
  if (main < 0) main = titles.findIndex((title) => !isSubtitle(title));
  if (main <= 0) return description;
  const others = titles.filter((_, index) => index !== main);
  return { ...description, titles: [...titles.slice(main, main + 1), ...others] };
}
