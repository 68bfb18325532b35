import { parse } from 'graphql';
import { argumentOf, fieldsOfKey, isObject, named, OURS, type ObjectNode } from './sdl.js';

/** Our subgraph, as the supergraph spells it. */
export const OUR_GRAPH = OURS.toUpperCase();

/** Which subgraphs have an object type and its fields, from the supergraph's `@join__` directives. */
export interface Join {
  graphs: string[];
  keys: { graph: string; fields: string[] }[];
  /** The subgraphs that answer each field. */
  fields: Map<string, string[]>;
}

function joinOf(type: ObjectNode): Join {
  const parts = named(type, 'join__type').map((each) => ({
    graph: String(argumentOf(each, 'graph')),
    fields: fieldsOfKey(argumentOf(each, 'key')),
  }));
  const graphs = [...new Set(parts.map(({ graph }) => graph))];
  const fields = (type.fields ?? []).map((field): [string, string[]] => {
    const joins = named(field, 'join__field');
    const answering = joins
      .filter((each) => !argumentOf(each, 'external') && !argumentOf(each, 'usedOverridden'))
      .map((each) => argumentOf(each, 'graph'))
      .filter((graph) => typeof graph === 'string');
    return [field.name.value, joins.length === 0 ? graphs : answering];
  });
  return { graphs, keys: parts.filter((each) => each.fields.length > 0), fields: new Map(fields) };
}

export function joinsOf(supergraphSdl: string): Map<string, Join> {
  const types = parse(supergraphSdl, { noLocation: true }).definitions.filter(isObject);
  return new Map(types.map((type) => [type.name.value, joinOf(type)]));
}
