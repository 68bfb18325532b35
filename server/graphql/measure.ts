import {
  getNamedType,
  getNullableType,
  isInterfaceType,
  isListType,
  isObjectType,
  Kind,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
  valueFromASTUntyped,
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type SelectionNode,
  type SelectionSetNode,
} from 'graphql';
import { enforce } from './limits.js';
import { publicSchema } from './schemas.js';

/** What a list with no `first` is taken to hold. */
const USUAL_LIST_LENGTH = 3;

type Field = GraphQLField<unknown, unknown>;

/** A place in the answer. */
interface Place {
  /** The selections that fill it, and the sum of their sizes. */
  mentions: Set<SelectionNode>;
  size: number;
  below: Map<string, Place>;
}

interface Scope {
  type: GraphQLNamedType | undefined;
  place: Place;
  depth: number;
  /** The `first` of the connection whose lists come next. */
  pageSize?: number;
}

const newPlace = (): Place => ({ mentions: new Set(), size: 0, below: new Map() });

/** A point for every four characters of a field's arguments. */
function sizeOf(node: SelectionNode): number {
  const given = node.kind === Kind.FIELD ? (node.arguments ?? []) : [];
  return given.reduce((sum, { loc }) => sum + (loc ? loc.end - loc.start : 0), 0) / 4;
}

function fieldOf(type: GraphQLNamedType | undefined, name: string): Field | undefined {
  if (name === '__schema') return SchemaMetaFieldDef;
  if (name === '__type') return TypeMetaFieldDef;
  return isObjectType(type) || isInterfaceType(type) ? type.getFields()[name] : undefined;
}

/**
 * Walks a query that has not been validated, because validation is itself too costly for a hostile
 * one. It passes over what it does not know, and throws as soon as a limit on shape is passed.
 */
class Walk {
  private readonly fragments = new Map<string, FragmentDefinitionNode>();
  private readonly entered = new Set<FragmentDefinitionNode>();
  readonly reached = new Set<FragmentDefinitionNode>();
  private variables: Record<string, unknown> = {};
  private selections = 0;
  private aliases = 0;
  private nesting = 0;
  private repeats = 0;

  constructor(
    private readonly schema: GraphQLSchema,
    document: DocumentNode,
  ) {
    for (const each of document.definitions) {
      if (each.kind === Kind.FRAGMENT_DEFINITION) this.fragments.set(each.name.value, each);
    }
  }

  operation(operation: OperationDefinitionNode, given: object): number {
    const defaults = (operation.variableDefinitions ?? []).map(
      ({ variable, defaultValue }): [string, unknown] => [
        variable.name.value,
        defaultValue && valueFromASTUntyped(defaultValue),
      ],
    );
    this.variables = { ...Object.fromEntries(defaults), ...given };
    const type = this.schema.getRootType(operation.operation) ?? undefined;
    return this.selectionSet(operation.selectionSet, { type, place: newPlace(), depth: 1 });
  }

  fragment(fragment: FragmentDefinitionNode | undefined, scope: Scope): number {
    if (!fragment || this.entered.has(fragment)) return 0;
    this.entered.add(fragment);
    this.reached.add(fragment);
    const type = this.schema.getType(fragment.typeCondition.name.value);
    const cost = this.selectionSet(fragment.selectionSet, { ...scope, type });
    this.entered.delete(fragment);
    return cost;
  }

  private selectionSet({ selections }: SelectionSetNode, scope: Scope): number {
    enforce('depth', scope.depth);
    enforce('nesting', ++this.nesting);
    const cost = selections.reduce((sum, each) => sum + this.selection(each, scope), 0);
    this.nesting--;
    return cost;
  }

  /**
   * Validation compares each pair of selections that share a place, printing their arguments, and
   * can do so again for every selection set around them. 5 KB of that kept it busy for minutes.
   */
  private mention(node: SelectionNode, key: string, parent: Place): Place {
    const place = parent.below.get(key) ?? newPlace();
    parent.below.set(key, place);
    if (place.mentions.has(node)) return place;
    const size = sizeOf(node);
    this.repeats += (place.mentions.size * (1 + size) + place.size) * this.nesting;
    enforce('repeats', this.repeats);
    place.mentions.add(node);
    place.size += size;
    return place;
  }

  private selection(node: SelectionNode, scope: Scope): number {
    enforce('selections', ++this.selections);
    if (node.kind === Kind.FIELD) return this.field(node, scope);
    if (node.kind === Kind.FRAGMENT_SPREAD) {
      this.mention(node, '...', scope.place);
      return this.fragment(this.fragments.get(node.name.value), scope);
    }
    const type = node.typeCondition
      ? this.schema.getType(node.typeCondition.name.value)
      : scope.type;
    return this.selectionSet(node.selectionSet, { ...scope, type });
  }

  private argument(node: FieldNode, field: Field | undefined, name: string): unknown {
    const given = node.arguments?.find((argument) => argument.name.value === name);
    const value = given && valueFromASTUntyped(given.value, this.variables);
    return value ?? field?.args.find((argument) => argument.name === name)?.defaultValue;
  }

  private field(node: FieldNode, scope: Scope): number {
    const name = node.name.value;
    if (node.alias) enforce('aliases', ++this.aliases);
    const place = this.mention(node, node.alias?.value ?? name, scope.place);

    const field = fieldOf(scope.type, name);
    // Composition drops the weights that resolvers declare, so they come from our own schema.
    const ours = fieldOf(scope.type && publicSchema().getType(scope.type.name), name);
    const weight = typeof ours?.extensions.complexity === 'number' ? ours.extensions.complexity : 1;
    const first = this.argument(node, field, 'first');
    const pageSize = typeof first === 'number' ? Math.max(first, 0) : undefined;
    if (ours && pageSize !== undefined) enforce('pageSize', pageSize);
    if (!node.selectionSet) return weight;

    const isList = field !== undefined && isListType(getNullableType(field.type));
    const entities = name === '_entities' && this.argument(node, field, 'representations');
    const length = Array.isArray(entities)
      ? entities.length
      : (pageSize ?? scope.pageSize ?? USUAL_LIST_LENGTH);
    const inner = this.selectionSet(node.selectionSet, {
      type: field && getNamedType(field.type),
      place,
      depth: scope.depth + 1,
      pageSize: isList ? undefined : pageSize,
    });
    return weight + inner * (isList ? length : 1);
  }
}

/** The cost of a document's costliest operation: about the number of values in its answer. */
export function measure(schema: GraphQLSchema, document: DocumentNode, variables: object): number {
  const walk = new Walk(schema, document);
  let cost = 0;
  for (const each of document.definitions) {
    if (each.kind === Kind.OPERATION_DEFINITION)
      cost = Math.max(cost, walk.operation(each, variables));
  }
  // An unused fragment never runs, but it is validated.
  for (const each of document.definitions) {
    if (each.kind === Kind.FRAGMENT_DEFINITION && !walk.reached.has(each)) {
      walk.fragment(each, { type: undefined, place: newPlace(), depth: 1 });
    }
  }
  return cost;
}
