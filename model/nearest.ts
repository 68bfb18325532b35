/** How many letters must be added, dropped, replaced or swapped with the next to make `b` of `a`. */
export function editDistance(a: string, b: string): number {
  let twoAbove: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const replace = (above[j] ?? 0) + (a[i] === b[j] ? 0 : 1);
      const swap = a[i] === b[j - 1] && a[i - 1] === b[j] ? (twoAbove[j - 1] ?? 0) + 1 : Infinity;
      row.push(Math.min(replace, swap, (above[j + 1] ?? 0) + 1, (row[j] ?? 0) + 1));
    }
    [twoAbove, above] = [above, row];
  }
  return above[b.length] ?? 0;
}

const letters = (name: string): string => name.slice(0, 100).toLowerCase().replace(/[-_ ]/g, '');

/** The valid name that was most likely meant: a slip of the finger, or a part of a long name. */
export function nearest(name: string, valid: readonly string[]): string | undefined {
  const typed = letters(name);
  const ranked = valid
    .map((each) => ({ each, distance: editDistance(typed, letters(each)) }))
    .sort((a, b) => a.distance - b.distance);
  const slip = ranked.find(({ distance }) => distance <= Math.max(2, typed.length / 4));
  const part = ranked.find(({ each }) => typed.length > 3 && letters(each).includes(typed));
  return (slip ?? part)?.each;
}

/** A sentence to append to a message, or nothing. */
export function suggestion(name: string, valid: readonly string[]): string {
  const meant = nearest(name, valid);
  return meant === undefined ? '' : ` Did you mean ${meant}?`;
}
