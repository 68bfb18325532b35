import type { Curation } from '../../curation/operations.js';
import type { Context } from '../../loaders/context.js';
import { SheafError } from '../../model/errors.js';
import { MAX_PAGE_SIZE } from '../../schema/connection.js';
import { checkRange } from '../range.js';

export interface AdminContext extends Context {
  curation: Curation;
  /** The name that the request's token stands for. */
  author: string;
}

type Present<Input> = { [Key in keyof Input]: Exclude<Input[Key], null> };

/** GraphQL lets a client write null for what it leaves out. */
export function present<Input extends object>(input: Input): Present<Input> {
  const given = Object.entries(input).filter(([, value]) => value !== null && value !== undefined);
  return Object.fromEntries(given) as Present<Input>;
}

/** The id that a list of numbered rows, newest first, goes on before. */
export function numberIn(after: string | null | undefined): number | undefined {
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
