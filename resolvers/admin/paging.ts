import { SheafError } from '../../model/errors.js';
import { MAX_PAGE_SIZE } from '../../schema/connection.js';
import { checkRange } from '../range.js';

/** The number in `after`, for lists that page by a row's id or by an offset. */
export function numericCursor(after: string | null | undefined): number | undefined {
  if (!after) return undefined;
  if (/^\d{1,15}$/.test(after)) return Number(after);
  throw new SheafError('BAD_CURSOR', '`after` must be the `next` of an earlier page.');
}

export async function pageOf<Node extends { id: string | number }>(
  list: AsyncIterable<Node>,
  first: number,
): Promise<{ nodes: Node[]; next?: string }> {
  checkRange('first', first, 1, MAX_PAGE_SIZE);
  const nodes: Node[] = [];
  for await (const node of list) {
    if (nodes.length === first) return { nodes, next: String(nodes.at(-1)?.id) };
    nodes.push(node);
  }
  return { nodes };
}
