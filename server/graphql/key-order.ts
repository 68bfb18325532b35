import {
  getDirectiveValues,
  getOperationAST,
  getVariableValues,
  GraphQLIncludeDirective,
  GraphQLSkipDirective,
  Kind,
  type ExecutionArgs,
  type SelectionNode,
} from 'graphql';
import { responseKeyOf } from './response-key.js';

/** An object's keys in the query's order, each with the order below it. A scalar has none. */
type Order = Map<string, Order>;

function orderOf({ schema, document, operationName, variableValues }: ExecutionArgs): Order {
  const operation = getOperationAST(document, operationName);
  const { coerced } = getVariableValues(
    schema,
    operation?.variableDefinitions ?? [],
    variableValues ?? {},
  );
  const fragments = new Map(
    document.definitions
      .filter((each) => each.kind === Kind.FRAGMENT_DEFINITION)
      .map((each) => [each.name.value, each.selectionSet.selections]),
  );
  const collect = (selections: readonly SelectionNode[] | undefined, order: Order): Order => {
    for (const each of selections ?? []) {
      if (getDirectiveValues(GraphQLSkipDirective, each, coerced)?.if === true) continue;
      if (getDirectiveValues(GraphQLIncludeDirective, each, coerced)?.if === false) continue;
      if (each.kind === Kind.FRAGMENT_SPREAD) collect(fragments.get(each.name.value), order);
      else if (each.kind === Kind.INLINE_FRAGMENT) collect(each.selectionSet.selections, order);
      else {
        const key = responseKeyOf(each);
        order.set(
          key,
          collect(each.selectionSet?.selections, order.get(key) ?? new Map<string, Order>()),
        );
      }
    }
    return order;
  };
  return collect(operation?.selectionSet.selections, new Map());
}

/** Makes the function that arranges a value, once for all the items of a list. */
function arrangerFor(order: Order): ((value: unknown) => unknown) | undefined {
  const fields = [...order].map(([key, below]) => ({ key, arrange: arrangerFor(below) }));
  if (fields.length < 2 && !fields[0]?.arrange) return undefined;
  // A plain object is faster to write as JSON, but cannot take this alias.
  const isPlain = !order.has('__proto__');
  return function arrangeValue(value): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(arrangeValue);
    const arranged = (isPlain ? {} : Object.create(null)) as Record<string, unknown>;
    for (const { key, arrange } of fields) {
      const field = (value as Record<string, unknown>)[key];
      arranged[key] = arrange ? arrange(field) : field;
    }
    return arranged;
  };
}

/** An answer's data with its keys in the query's order. The schema must have no interface or union. */
export function inQueryOrder(data: unknown, args: ExecutionArgs): unknown {
  return arrangerFor(orderOf(args))?.(data) ?? data;
}
