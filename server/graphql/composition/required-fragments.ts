import { getKeyFnForFederation } from '@graphql-tools/federation';
import {
  buildSchema,
  isAbstractType,
  parse,
  print,
  visit,
  type GraphQLSchema,
  type OperationDefinitionNode,
} from 'graphql';

/** How stitching makes an entity's representation for one key. */
interface Key {
  selectionSet?: string;
  key?: unknown;
}

interface MergedTypeConfig extends Key {
  /** In place of the one key, when there are several. */
  entryPoints?: Key[];
  fields?: Record<string, { selectionSet?: string }>;
}

/** The selections without their braces, and with a fragment for each type of an interface or union. */
function withObjectFragments(selectionSet: string, supergraph: GraphQLSchema): string {
  const expanded = visit(parse(selectionSet), {
    InlineFragment: {
      leave(fragment) {
        const type = supergraph.getType(fragment.typeCondition?.name.value ?? '');
        if (!isAbstractType(type)) return undefined;
        const selections = print(fragment.selectionSet);
        const each = supergraph
          .getPossibleTypes(type)
          .map(({ name }) => `... on ${name} ${selections}`);
        const [operation] = parse(`{ ... { __typename ${each.join(' ')} } }`).definitions;
        return (operation as OperationDefinitionNode).selectionSet.selections[0];
      },
    },
  });
  return print(expanded).slice(1, -1);
}

/**
 * Stitching fetches what `@requires` names in a fragment on an interface, but leaves it out of the
 * representation, since it compares the fragment's type with `__typename`. This sends it.
 */
export function sendRequiredFragments(
  supergraphSdl: string,
): (type: string, config: MergedTypeConfig) => void {
  let supergraph: GraphQLSchema | undefined;
  return (type, config) => {
    const required = Object.values(config.fields ?? {}).flatMap((each) => each.selectionSet ?? []);
    if (!required.some((each) => each.includes('...'))) return;
    const schema = (supergraph ??= buildSchema(supergraphSdl, { assumeValid: true }));
    for (const each of config.entryPoints ?? [config]) {
      const selected = [each.selectionSet ?? [], required].flat();
      each.key = getKeyFnForFederation(
        type,
        selected.map((set) => withObjectFragments(set, schema)),
      );
    }
  };
}
