import { composeServices } from '@apollo/composition';
import {
  Kind,
  parse,
  print,
  visit,
  type DocumentNode,
  type FieldDefinitionNode,
  type GraphQLError,
  type TypeNode,
} from 'graphql';
import { messageOf } from '../../../model/errors.js';
import { subgraphTypeDefs } from '../subgraph-schema.js';
import { unenforcedFields, withoutAuthorisation } from './authorisation.js';
import { isExternal, isObject, OURS, type ObjectNode, type Subgraph } from './sdl.js';
import { privateFieldsIn, typesNamedAsOurs } from './taken-names.js';
import { fieldsTakenOver, withoutFields } from './yielding-fields.js';

export interface Conflict {
  message: string;
  /** The remote subgraphs that it names. */
  subgraphs: string[];
  /** It is of a kind that the absence of another subgraph causes. */
  mayLackPartner?: boolean;
}

const LACKS_PARTNER = new Set<unknown>([
  'EXTENSION_WITH_NO_BASE',
  'EXTERNAL_MISSING_ON_BASE',
  'INTERFACE_FIELD_NO_IMPLEM',
  'INTERFACE_OBJECT_USAGE_ERROR',
  'SATISFIABILITY_ERROR',
]);

/** The parsed schema, or why it is refused whatever the other subgraphs say. */
function read(name: string, sdl: string, refuseUnenforced: boolean): Subgraph | Conflict {
  const refused = (message: string): Conflict => ({ message, subgraphs: [name] });
  let typeDefs: DocumentNode;
  try {
    typeDefs = parse(sdl);
  } catch (error) {
    return refused(messageOf(error));
  }
  const taken = privateFieldsIn(typeDefs);
  if (taken.length > 0) {
    return refused(
      `Sheaf keeps ${taken.join(', ')} as a private field for its curators, so no request would reach the subgraph's. The subgraph must rename its own.`,
    );
  }
  const unenforced = refuseUnenforced ? unenforcedFields(typeDefs) : [];
  if (unenforced.length > 0) {
    return refused(
      `--subgraph-refuse-unenforced is set, and Sheaf does not enforce the directives of ${unenforced.join(', ')}.`,
    );
  }
  return { name, typeDefs: withoutAuthorisation(typeDefs) };
}

/**
 * `/graphql` shows a subgraph's non-null field as nullable, so another may have copied it so for
 * `@external`. The copy gets the type that the owner declared.
 */
function matchExternalTypes(subgraphs: readonly Subgraph[]): Subgraph[] {
  const declared = new Map<string, TypeNode>();
  for (const type of subgraphs.flatMap(({ typeDefs }) => typeDefs.definitions).filter(isObject)) {
    for (const field of type.fields ?? []) {
      const coordinate = `${type.name.value}.${field.name.value}`;
      const isNullable = field.type.kind !== Kind.NON_NULL_TYPE;
      if (isExternal(field) || isExternal(type)) continue;
      // Where several subgraphs answer a field, it is nullable if one of them says so.
      if (isNullable || !declared.has(coordinate)) declared.set(coordinate, field.type);
    }
  }
  const match = (type: ObjectNode): ObjectNode => ({
    ...type,
    fields: type.fields?.map((field): FieldDefinitionNode => {
      const owners = declared.get(`${type.name.value}.${field.name.value}`);
      const isCopy =
        owners?.kind === Kind.NON_NULL_TYPE && print(owners.type) === print(field.type);
      return isCopy ? { ...field, type: owners } : field;
    }),
  });
  return subgraphs.map(({ name, typeDefs }) => ({
    name,
    typeDefs: visit(typeDefs, { ObjectTypeDefinition: match, ObjectTypeExtension: match }),
  }));
}

/** The library reports a clash of names as queries that it cannot plan, so that is reworded. */
function explain(errors: readonly GraphQLError[], theirs: readonly Subgraph[]): Conflict[] {
  const clashes = theirs.flatMap(({ name, typeDefs }) =>
    typesNamedAsOurs(typeDefs).map((type) => ({
      mention: new RegExp(`"${type}[".]`),
      conflict: {
        message: `Sheaf has a type named ${type}, so the subgraph ${name} must rename its own.`,
        subgraphs: [name],
      },
    })),
  );
  const conflicts = errors.flatMap(({ message, extensions }): Conflict[] => {
    const causes = clashes.filter(({ mention }) => mention.test(message));
    if (causes.length > 0) return causes.map(({ conflict }) => conflict);
    const subgraphs = theirs
      .map(({ name }) => name)
      .filter((name) => message.includes(`"${name}"`) || message.includes(`[${name}]`));
    return [{ message, subgraphs, mayLackPartner: LACKS_PARTNER.has(extensions.code) }];
  });
  return [...new Set(conflicts)];
}

/** Composes our subgraph and the remote ones, given by name. Gives the supergraph, or the conflicts. */
export function composeSupergraph(
  sdls: ReadonlyMap<string, string>,
  refuseUnenforced: boolean,
): string | Conflict[] {
  const results = [...sdls].map(([name, sdl]) => read(name, sdl, refuseUnenforced));
  const refusals = results.filter((each) => 'message' in each);
  if (refusals.length > 0) return refusals;
  const theirs = results.filter((each) => 'typeDefs' in each);
  const takenOver = theirs.flatMap(({ typeDefs }) => fieldsTakenOver(typeDefs));
  const ours = { name: OURS, typeDefs: withoutFields(subgraphTypeDefs(), takenOver) };
  // Composition respells names, but leaves the `url` alone.
  const services = [ours, ...matchExternalTypes(theirs)].map((each) => ({
    ...each,
    url: each.name,
  }));
  const { supergraphSdl, errors } = composeServices(services);
  return errors ? explain(errors, theirs) : supergraphSdl;
}
