/** Ten records or fewer are a large drop only when they are more than half of a source. */
export const isOverAFifth = (gone: number, before: number): boolean =>
  gone > 10 && gone > before / 5;

export const isLargeDrop = (gone: number, before: number): boolean =>
  gone > before / 2 || isOverAFifth(gone, before);
