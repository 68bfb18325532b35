import { Kind, parse, type OperationTypeNode, type SelectionSetNode } from 'graphql';
import { mediaTypeOf, type Question } from '../graphql/exchange.js';
import { LIMITS } from '../graphql/limits.js';

interface RootField {
  operation: OperationTypeNode;
  name: string;
}

function queryOf({ method, search, headers, body }: Question): unknown {
  if (method === 'GET') return new URLSearchParams(search).get('query');
  if (mediaTypeOf(headers) === 'application/graphql') return body;
  return (JSON.parse(body) as { query?: unknown } | null)?.query;
}

function fieldsIn(query: string): RootField[] {
  const { definitions } = parse(query, { maxTokens: LIMITS.tokens.most, noLocation: true });
  const fragments = definitions.filter((each) => each.kind === Kind.FRAGMENT_DEFINITION);
  const unspread = new Map(fragments.map((each) => [each.name.value, each.selectionSet]));
  const names = (set: SelectionSetNode | undefined): string[] =>
    (set?.selections ?? []).flatMap((node) => {
      if (node.kind === Kind.FIELD) return node.name.value;
      if (node.kind === Kind.INLINE_FRAGMENT) return names(node.selectionSet);
      const spread = unspread.get(node.name.value);
      unspread.delete(node.name.value);
      return names(spread);
    });
  return definitions
    .filter((each) => each.kind === Kind.OPERATION_DEFINITION)
    .flatMap(({ operation, selectionSet }) =>
      names(selectionSet).map((name) => ({ operation, name })),
    );
}

/**
 * The root fields of a request's operations. To spare most requests a second parsing, the list is
 * empty when `hint` is not found in the text. So it is for a malformed one, which the gateway reports.
 */
export function rootFieldsOf(question: Question, hint: RegExp): RootField[] {
  if (!hint.test(question.body) && !hint.test(question.search)) return [];
  try {
    const query = queryOf(question);
    return typeof query === 'string' && query.length <= LIMITS.queryLength.most
      ? fieldsIn(query)
      : [];
  } catch {
    return [];
  }
}
