import type { Context } from '../loaders/context.js';
import { SheafError } from '../model/errors.js';
import { findRecord, findRecordBySource } from './find.js';

/** A key's fields, as a router sent them. They are not checked against the schema. */
type Reference = Record<string, unknown>;

interface Entity {
  keys: string[];
  resolve: (reference: Reference, context: Context) => Promise<object | undefined>;
}

const text = (value: unknown): string | undefined =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;

/** The types that other subgraphs can extend and refer to. Only what is public resolves. */
export const ENTITIES: Record<string, Entity> = {
  Record: {
    keys: ['identifier', 'sourceName sourceIdentifier'],
    resolve: ({ identifier, sourceName, sourceIdentifier }, context) =>
      text(identifier) === undefined
        ? findRecordBySource(text(sourceName), text(sourceIdentifier), context)
        : findRecord(text(identifier), context),
  },
  RecordSet: {
    keys: ['spec'],
    resolve: async ({ spec }, { catalogue }) =>
      (await catalogue.sets()).find((set) => set.spec === spec),
  },
  Source: {
    keys: ['name'],
    resolve: async ({ name }, { catalogue }) =>
      (await catalogue.sources()).find((source) => source.name === name),
  },
};

/** Apollo would hand any other type's reference back as if it were data, and then fail as a fault. */
export function checkReferences(references: readonly unknown[]): void {
  const names = Object.keys(ENTITIES);
  for (const reference of references as (Reference | null)[]) {
    if (names.includes(text(reference?.__typename) ?? '')) continue;
    throw new SheafError(
      'BAD_INPUT',
      `Each representation needs one of these as its __typename: ${names.join(', ')}.`,
    );
  }
}

/** Types that other subgraphs are likely to define as well. */
export const SHAREABLE = ['PageInfo'];
