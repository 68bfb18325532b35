// The part of MongoDB's query language that the DocStore lets through.

export type Json = Record<string, unknown>;
type Test = (value: unknown) => boolean;

/** Answered with HTTP 400. */
export class BadQuery extends Error {}

export const isJson = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);

/** Every value at a dotted path. An array stands for each of its items. */
export function valuesAt(value: unknown, [key, ...rest]: string[]): unknown[] {
  if (Array.isArray(value))
    return value.flatMap((item) => valuesAt(item, key ? [key, ...rest] : []));
  if (key === undefined) return [value];
  return isJson(value) ? valuesAt(value[key], rest) : [undefined];
}

/** MongoDB's order of types. Values of different types are never less or greater in a filter. */
function rank(value: unknown): number {
  if (value === undefined || value === null) return 0;
  if (value instanceof Date) return 6;
  if (isJson(value) && '$oid' in value) return 4;
  return { number: 1, string: 2, boolean: 5 }[typeof value as string] ?? 3;
}

function plain(value: unknown): string | number {
  if (typeof value === 'string') return value;
  return isJson(value) ? JSON.stringify(value) : Number(value ?? 0);
}

export function compare(a: unknown, b: unknown): number {
  const [x, y] = [plain(a), plain(b)];
  return rank(a) - rank(b) || (x < y ? -1 : Number(x > y));
}

const isTyped = (value: unknown): boolean =>
  isJson(value) && ('$isodate' in value || '$oid' in value);

/** Dates are converted only where the DocStore is known to: outside `$and`, `$or` and `$in`. */
function literal(value: unknown, convertsDates: boolean): unknown {
  if (!isJson(value) || !('$isodate' in value)) return value;
  if (!convertsDates) throw new BadQuery('unknown operator: $isodate');
  const text = String(value.$isodate);
  if (!/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/.test(text)) throw new BadQuery(`invalid date ${text}`);
  return new Date(text);
}

const ORDERS: Record<string, (order: number) => boolean> = {
  $lt: (order) => order < 0,
  $lte: (order) => order <= 0,
  $gt: (order) => order > 0,
  $gte: (order) => order >= 0,
};

function list(operator: string, operand: unknown): unknown[] {
  if (Array.isArray(operand)) return operand;
  throw new BadQuery(`${operator} needs an array`);
}

function compileOperator(path: string[], operator: string, operand: unknown, top: boolean): Test {
  const some =
    (test: Test): Test =>
    (document) =>
      valuesAt(document, path).some(test);
  const not =
    (test: Test): Test =>
    (document) =>
      !test(document);
  const order = ORDERS[operator];
  if (order) {
    const bound = literal(operand, top);
    return some((value) => rank(value) === rank(bound) && order(compare(value, bound)));
  }
  switch (operator) {
    case '$exists':
      return (document) => some((value) => value !== undefined)(document) === Boolean(operand);
    case '$ne':
    case '$not':
      return not(compileCondition(path, operand, top));
    case '$in': {
      const allowed = new Set(list(operator, operand).map((each) => literal(each, false)));
      return some((value) => allowed.has(value ?? null));
    }
    case '$elemMatch': {
      const matches = compileFilter(operand, false);
      return (document) => {
        const items = isJson(document) && document[path.join('.')];
        return Array.isArray(items) && items.some((item) => isJson(item) && matches(item));
      };
    }
    default:
      throw new BadQuery(`unknown operator: ${operator}`);
  }
}

function compileCondition(path: string[], condition: unknown, top: boolean): Test {
  if (isJson(condition) && !isTyped(condition) && Object.keys(condition).length > 0) {
    const tests = Object.entries(condition).map(([operator, operand]) =>
      compileOperator(path, operator, operand, top),
    );
    return (document) => tests.every((test) => test(document));
  }
  const wanted = literal(condition, top);
  return (document) => valuesAt(document, path).some((value) => compare(value, wanted) === 0);
}

export function compileFilter(filter: unknown, top = true): Test {
  if (!isJson(filter)) throw new BadQuery('a filter must be an object');
  const tests = Object.entries(filter).map(([key, condition]): Test => {
    if (!key.startsWith('$')) return compileCondition(key.split('.'), condition, top);
    if (!['$and', '$or', '$nor'].includes(key)) throw new BadQuery(`unknown operator: ${key}`);
    const parts = list(key, condition).map((part) => compileFilter(part, false));
    if (key === '$and') return (document) => parts.every((part) => part(document));
    return (document) => parts.some((part) => part(document)) === (key === '$or');
  });
  return (document) => tests.every((test) => test(document));
}
