const MARKUP = /<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|<(\/?)([^\s<>/!?]+)[^<>]*>?/gs;

interface Tag {
  text: string;
  start: number;
  isEnd: boolean;
  /** The position in the list of the tag that ends its element, if there is one. */
  closedBy?: number;
}

/** Each name is paired by itself, so that a lost tag upsets no other element. */
function tagsIn(content: string): Tag[] {
  const tags: Tag[] = [];
  const open = new Map<string, Tag[]>();
  for (const { 0: text, 1: slash, 2: name, index: start } of content.matchAll(MARKUP)) {
    if (name === undefined) continue;
    const tag: Tag = { text, start, isEnd: slash === '/' };
    const same = open.get(name) ?? [];
    open.set(name, same);
    const closed = tag.isEnd ? same.pop() : text.endsWith('/>') ? tag : undefined;
    if (closed) closed.closedBy = tags.length;
    else if (!tag.isEnd) same.push(tag);
    tags.push(tag);
  }
  return tags;
}

/**
 * Cuts ill-formed content into its outermost elements, and leaves out nothing after the first tag.
 * One that is not closed ends before the next start tag that `startsSibling` matches.
 */
export function siblingsIn(content: string, startsSibling: RegExp): string[] {
  const tags = tagsIn(content);
  const starts: number[] = [];
  let isInUnclosed = false;
  for (let at = 0, tag = tags[0]; tag; tag = tags[at]) {
    if (!isInUnclosed || startsSibling.test(tag.text)) {
      starts.push(tag.start);
      isInUnclosed = tag.closedBy === undefined;
    }
    at = (tag.closedBy ?? at) + 1;
  }
  return starts.map((start, index) => content.slice(start, starts[index + 1]));
}
