import type { Bytes } from '../xml/document.js';
import type { TypedDocumentNode as DocumentNode } from '@graphql-typed-document-node/core';
export type Maybe<T> = T | null;
export type InputMaybe<T> = Maybe<T>;
export type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
export type MakeOptional<T, K extends keyof T> = Omit<T, K> & { [SubKey in K]?: Maybe<T[SubKey]> };
export type MakeMaybe<T, K extends keyof T> = Omit<T, K> & { [SubKey in K]: Maybe<T[SubKey]> };
export type MakeEmpty<T extends { [key: string]: unknown }, K extends keyof T> = {
  [_ in K]?: never;
};
export type Incremental<T> =
  T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
/** All built-in and custom scalars, mapped to their actual values */
export type Scalars = {
  ID: { input: string; output: string };
  String: { input: string; output: string };
  Boolean: { input: boolean; output: boolean };
  Int: { input: number; output: number };
  Float: { input: number; output: number };
  XmlBytes: { input: Bytes; output: Bytes };
};

export type Access = 'METADATA_ONLY' | 'OPEN';

export type DeletedFilter = 'EXCLUDE' | 'INCLUDE' | 'ONLY';

export type DeletedRecordPolicy = 'NO' | 'PERSISTENT' | 'TRANSIENT';

export type Facet =
  | 'ACCESS'
  | 'CREATOR'
  | 'DESCRIPTION_LANGUAGE'
  | 'KIND'
  | 'LANGUAGE'
  | 'PLACE'
  | 'PUBLISHER'
  | 'RIGHTS'
  | 'SET'
  | 'SOURCE'
  | 'SUBJECT'
  | 'TYPE'
  | 'YEAR';

export type MediumKind = 'AUDIO' | 'IMAGE' | 'OTHER' | 'TEXT' | 'VIDEO';

export type RecordField =
  | 'ABSTRACTS'
  | 'CONTRIBUTORS'
  | 'CREATORS'
  | 'DATES'
  | 'IDENTIFIERS'
  | 'LANGUAGES'
  | 'LINKS'
  | 'MEDIA'
  | 'PLACES'
  | 'PUBLISHERS'
  | 'RIGHTS'
  | 'SUBJECTS'
  | 'TYPES'
  | 'YEAR';

export type RecordFilter = {
  access?: InputMaybe<Array<Access>>;
  creator?: InputMaybe<Array<InputMaybe<Scalars['String']['input']>>>;
  deleted?: InputMaybe<DeletedFilter>;
  descriptionLanguage?: InputMaybe<Array<InputMaybe<Scalars['String']['input']>>>;
  format?: InputMaybe<Scalars['String']['input']>;
  from?: InputMaybe<Scalars['String']['input']>;
  has?: InputMaybe<Array<RecordField>>;
  identifiers?: InputMaybe<Array<Scalars['ID']['input']>>;
  kind?: InputMaybe<Array<RecordKind>>;
  lacks?: InputMaybe<Array<RecordField>>;
  language?: InputMaybe<Array<InputMaybe<Scalars['String']['input']>>>;
  place?: InputMaybe<Array<InputMaybe<Scalars['String']['input']>>>;
  publisher?: InputMaybe<Array<InputMaybe<Scalars['String']['input']>>>;
  rights?: InputMaybe<Array<InputMaybe<Scalars['String']['input']>>>;
  set?: InputMaybe<Scalars['String']['input']>;
  source?: InputMaybe<Scalars['String']['input']>;
  sources?: InputMaybe<Array<Scalars['String']['input']>>;
  subject?: InputMaybe<Array<InputMaybe<Scalars['String']['input']>>>;
  text?: InputMaybe<Scalars['String']['input']>;
  topLevel?: InputMaybe<Scalars['Boolean']['input']>;
  type?: InputMaybe<Array<InputMaybe<Scalars['String']['input']>>>;
  until?: InputMaybe<Scalars['String']['input']>;
  within?: InputMaybe<Scalars['ID']['input']>;
  year?: InputMaybe<Array<InputMaybe<Scalars['Int']['input']>>>;
  yearFrom?: InputMaybe<Scalars['Int']['input']>;
  yearTo?: InputMaybe<Scalars['Int']['input']>;
};

export type RecordKind = 'ARCHIVAL_UNIT' | 'DATASET' | 'MUSEUM_OBJECT' | 'RESOURCE' | 'STUDY';

export type RecordSort =
  'DATESTAMP' | 'DATESTAMP_DESC' | 'RELEVANCE' | 'TITLE' | 'TITLE_DESC' | 'YEAR' | 'YEAR_DESC';

export type RightsRule =
  | 'CLOSED'
  | 'EMBARGO'
  | 'IN_DOUBT'
  | 'MAPPING'
  | 'MEDIA_TAKEDOWN'
  | 'NOT_IN_FORCE'
  | 'OTHER_SCOPE'
  | 'RESERVED'
  | 'RULING'
  | 'SOURCE_DEFAULT'
  | 'STATED'
  | 'UNSTATED';

export type SnippetField =
  | 'ABSTRACT'
  | 'CONTRIBUTOR'
  | 'CREATOR'
  | 'IDENTIFIER'
  | 'PLACE'
  | 'PUBLISHER'
  | 'SUBJECT'
  | 'TITLE'
  | 'TYPE';

export type HeaderFragment = {
  identifier: string;
  datestamp: string;
  deleted: boolean;
  setSpecs: Array<string>;
};

export type WholeItemFragment = {
  containers?: Bytes | null;
  xmlIds?: Array<string> | null;
  identifier: string;
  datestamp: string;
  deleted: boolean;
  setSpecs: Array<string>;
};

export type ClockQueryVariables = Exact<{ [key: string]: never }>;

export type ClockQuery = { harvestClock: { responseDate: string; now: string } };

export type GetRecordQueryVariables = Exact<{
  identifier: Scalars['String']['input'];
  prefix: Scalars['String']['input'];
}>;

export type GetRecordQuery = {
  harvestItem?: {
    containers?: Bytes | null;
    xmlIds?: Array<string> | null;
    identifier: string;
    datestamp: string;
    deleted: boolean;
    setSpecs: Array<string>;
  } | null;
};

export type IdentifyQueryVariables = Exact<{ [key: string]: never }>;

export type IdentifyQuery = {
  repository: {
    name: string;
    baseUrl: string;
    protocolVersion: string;
    adminEmails: Array<string>;
    earliestDatestamp?: string | null;
    deletedRecord: DeletedRecordPolicy;
    namespace?: string | null;
  };
};

export type ListIdentifiersQueryVariables = Exact<{
  prefix: Scalars['String']['input'];
  set?: InputMaybe<Scalars['String']['input']>;
  from?: InputMaybe<Scalars['String']['input']>;
  until: Scalars['String']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
  limit: Scalars['Int']['input'];
}>;

export type ListIdentifiersQuery = {
  harvestPage?: {
    next?: string | null;
    total?: number | null;
    items: Array<{
      identifier: string;
      datestamp: string;
      deleted: boolean;
      setSpecs: Array<string>;
    }>;
  } | null;
};

export type ListMetadataFormatsQueryVariables = Exact<{ [key: string]: never }>;

export type ListMetadataFormatsQuery = {
  formats: Array<{ prefix: string; schema: string; namespace: string }>;
};

export type ItemFormatsQueryVariables = Exact<{
  identifier: Scalars['String']['input'];
}>;

export type ItemFormatsQuery = {
  harvestFormats?: Array<{ prefix: string; schema: string; namespace: string }> | null;
};

export type FormatFragment = { prefix: string; schema: string; namespace: string };

export type ListRecordsQueryVariables = Exact<{
  prefix: Scalars['String']['input'];
  set?: InputMaybe<Scalars['String']['input']>;
  from?: InputMaybe<Scalars['String']['input']>;
  until: Scalars['String']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
  limit: Scalars['Int']['input'];
}>;

export type ListRecordsQuery = {
  harvestPage?: {
    next?: string | null;
    total?: number | null;
    items: Array<{
      containers?: Bytes | null;
      xmlIds?: Array<string> | null;
      identifier: string;
      datestamp: string;
      deleted: boolean;
      setSpecs: Array<string>;
    }>;
  } | null;
};

export type ListSetsQueryVariables = Exact<{ [key: string]: never }>;

export type ListSetsQuery = {
  sets: Array<{ spec: string; name: string; description?: string | null }>;
};

export const HeaderFragmentDoc = {
  kind: 'Document',
  definitions: [
    {
      kind: 'FragmentDefinition',
      name: { kind: 'Name', value: 'Header' },
      typeCondition: { kind: 'NamedType', name: { kind: 'Name', value: 'HarvestItem' } },
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          { kind: 'Field', name: { kind: 'Name', value: 'identifier' } },
          { kind: 'Field', name: { kind: 'Name', value: 'datestamp' } },
          { kind: 'Field', name: { kind: 'Name', value: 'deleted' } },
          { kind: 'Field', name: { kind: 'Name', value: 'setSpecs' } },
        ],
      },
    },
  ],
} as unknown as DocumentNode<HeaderFragment, unknown>;
export const WholeItemFragmentDoc = {
  kind: 'Document',
  definitions: [
    {
      kind: 'FragmentDefinition',
      name: { kind: 'Name', value: 'WholeItem' },
      typeCondition: { kind: 'NamedType', name: { kind: 'Name', value: 'HarvestItem' } },
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          { kind: 'FragmentSpread', name: { kind: 'Name', value: 'Header' } },
          { kind: 'Field', name: { kind: 'Name', value: 'containers' } },
          { kind: 'Field', name: { kind: 'Name', value: 'xmlIds' } },
        ],
      },
    },
    {
      kind: 'FragmentDefinition',
      name: { kind: 'Name', value: 'Header' },
      typeCondition: { kind: 'NamedType', name: { kind: 'Name', value: 'HarvestItem' } },
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          { kind: 'Field', name: { kind: 'Name', value: 'identifier' } },
          { kind: 'Field', name: { kind: 'Name', value: 'datestamp' } },
          { kind: 'Field', name: { kind: 'Name', value: 'deleted' } },
          { kind: 'Field', name: { kind: 'Name', value: 'setSpecs' } },
        ],
      },
    },
  ],
} as unknown as DocumentNode<WholeItemFragment, unknown>;
export const FormatFragmentDoc = {
  kind: 'Document',
  definitions: [
    {
      kind: 'FragmentDefinition',
      name: { kind: 'Name', value: 'Format' },
      typeCondition: { kind: 'NamedType', name: { kind: 'Name', value: 'MetadataFormat' } },
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          { kind: 'Field', name: { kind: 'Name', value: 'prefix' } },
          { kind: 'Field', name: { kind: 'Name', value: 'schema' } },
          { kind: 'Field', name: { kind: 'Name', value: 'namespace' } },
        ],
      },
    },
  ],
} as unknown as DocumentNode<FormatFragment, unknown>;
export const ClockDocument = {
  kind: 'Document',
  definitions: [
    {
      kind: 'OperationDefinition',
      operation: 'query',
      name: { kind: 'Name', value: 'Clock' },
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          {
            kind: 'Field',
            name: { kind: 'Name', value: 'harvestClock' },
            selectionSet: {
              kind: 'SelectionSet',
              selections: [
                { kind: 'Field', name: { kind: 'Name', value: 'responseDate' } },
                { kind: 'Field', name: { kind: 'Name', value: 'now' } },
              ],
            },
          },
        ],
      },
    },
  ],
} as unknown as DocumentNode<ClockQuery, ClockQueryVariables>;
export const GetRecordDocument = {
  kind: 'Document',
  definitions: [
    {
      kind: 'OperationDefinition',
      operation: 'query',
      name: { kind: 'Name', value: 'GetRecord' },
      variableDefinitions: [
        {
          kind: 'VariableDefinition',
          variable: { kind: 'Variable', name: { kind: 'Name', value: 'identifier' } },
          type: {
            kind: 'NonNullType',
            type: { kind: 'NamedType', name: { kind: 'Name', value: 'String' } },
          },
        },
        {
          kind: 'VariableDefinition',
          variable: { kind: 'Variable', name: { kind: 'Name', value: 'prefix' } },
          type: {
            kind: 'NonNullType',
            type: { kind: 'NamedType', name: { kind: 'Name', value: 'String' } },
          },
        },
      ],
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          {
            kind: 'Field',
            name: { kind: 'Name', value: 'harvestItem' },
            arguments: [
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'identifier' },
                value: { kind: 'Variable', name: { kind: 'Name', value: 'identifier' } },
              },
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'prefix' },
                value: { kind: 'Variable', name: { kind: 'Name', value: 'prefix' } },
              },
            ],
            selectionSet: {
              kind: 'SelectionSet',
              selections: [{ kind: 'FragmentSpread', name: { kind: 'Name', value: 'WholeItem' } }],
            },
          },
        ],
      },
    },
    {
      kind: 'FragmentDefinition',
      name: { kind: 'Name', value: 'Header' },
      typeCondition: { kind: 'NamedType', name: { kind: 'Name', value: 'HarvestItem' } },
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          { kind: 'Field', name: { kind: 'Name', value: 'identifier' } },
          { kind: 'Field', name: { kind: 'Name', value: 'datestamp' } },
          { kind: 'Field', name: { kind: 'Name', value: 'deleted' } },
          { kind: 'Field', name: { kind: 'Name', value: 'setSpecs' } },
        ],
      },
    },
    {
      kind: 'FragmentDefinition',
      name: { kind: 'Name', value: 'WholeItem' },
      typeCondition: { kind: 'NamedType', name: { kind: 'Name', value: 'HarvestItem' } },
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          { kind: 'FragmentSpread', name: { kind: 'Name', value: 'Header' } },
          { kind: 'Field', name: { kind: 'Name', value: 'containers' } },
          { kind: 'Field', name: { kind: 'Name', value: 'xmlIds' } },
        ],
      },
    },
  ],
} as unknown as DocumentNode<GetRecordQuery, GetRecordQueryVariables>;
export const IdentifyDocument = {
  kind: 'Document',
  definitions: [
    {
      kind: 'OperationDefinition',
      operation: 'query',
      name: { kind: 'Name', value: 'Identify' },
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          {
            kind: 'Field',
            name: { kind: 'Name', value: 'repository' },
            selectionSet: {
              kind: 'SelectionSet',
              selections: [
                { kind: 'Field', name: { kind: 'Name', value: 'name' } },
                { kind: 'Field', name: { kind: 'Name', value: 'baseUrl' } },
                { kind: 'Field', name: { kind: 'Name', value: 'protocolVersion' } },
                { kind: 'Field', name: { kind: 'Name', value: 'adminEmails' } },
                { kind: 'Field', name: { kind: 'Name', value: 'earliestDatestamp' } },
                { kind: 'Field', name: { kind: 'Name', value: 'deletedRecord' } },
                { kind: 'Field', name: { kind: 'Name', value: 'namespace' } },
              ],
            },
          },
        ],
      },
    },
  ],
} as unknown as DocumentNode<IdentifyQuery, IdentifyQueryVariables>;
export const ListIdentifiersDocument = {
  kind: 'Document',
  definitions: [
    {
      kind: 'OperationDefinition',
      operation: 'query',
      name: { kind: 'Name', value: 'ListIdentifiers' },
      variableDefinitions: [
        {
          kind: 'VariableDefinition',
          variable: { kind: 'Variable', name: { kind: 'Name', value: 'prefix' } },
          type: {
            kind: 'NonNullType',
            type: { kind: 'NamedType', name: { kind: 'Name', value: 'String' } },
          },
        },
        {
          kind: 'VariableDefinition',
          variable: { kind: 'Variable', name: { kind: 'Name', value: 'set' } },
          type: { kind: 'NamedType', name: { kind: 'Name', value: 'String' } },
        },
        {
          kind: 'VariableDefinition',
          variable: { kind: 'Variable', name: { kind: 'Name', value: 'from' } },
          type: { kind: 'NamedType', name: { kind: 'Name', value: 'String' } },
        },
        {
          kind: 'VariableDefinition',
          variable: { kind: 'Variable', name: { kind: 'Name', value: 'until' } },
          type: {
            kind: 'NonNullType',
            type: { kind: 'NamedType', name: { kind: 'Name', value: 'String' } },
          },
        },
        {
          kind: 'VariableDefinition',
          variable: { kind: 'Variable', name: { kind: 'Name', value: 'after' } },
          type: { kind: 'NamedType', name: { kind: 'Name', value: 'String' } },
        },
        {
          kind: 'VariableDefinition',
          variable: { kind: 'Variable', name: { kind: 'Name', value: 'limit' } },
          type: {
            kind: 'NonNullType',
            type: { kind: 'NamedType', name: { kind: 'Name', value: 'Int' } },
          },
        },
      ],
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          {
            kind: 'Field',
            name: { kind: 'Name', value: 'harvestPage' },
            arguments: [
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'prefix' },
                value: { kind: 'Variable', name: { kind: 'Name', value: 'prefix' } },
              },
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'set' },
                value: { kind: 'Variable', name: { kind: 'Name', value: 'set' } },
              },
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'from' },
                value: { kind: 'Variable', name: { kind: 'Name', value: 'from' } },
              },
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'until' },
                value: { kind: 'Variable', name: { kind: 'Name', value: 'until' } },
              },
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'after' },
                value: { kind: 'Variable', name: { kind: 'Name', value: 'after' } },
              },
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'limit' },
                value: { kind: 'Variable', name: { kind: 'Name', value: 'limit' } },
              },
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'renderings' },
                value: { kind: 'BooleanValue', value: false },
              },
            ],
            selectionSet: {
              kind: 'SelectionSet',
              selections: [
                {
                  kind: 'Field',
                  name: { kind: 'Name', value: 'items' },
                  selectionSet: {
                    kind: 'SelectionSet',
                    selections: [
                      { kind: 'FragmentSpread', name: { kind: 'Name', value: 'Header' } },
                    ],
                  },
                },
                { kind: 'Field', name: { kind: 'Name', value: 'next' } },
                { kind: 'Field', name: { kind: 'Name', value: 'total' } },
              ],
            },
          },
        ],
      },
    },
    {
      kind: 'FragmentDefinition',
      name: { kind: 'Name', value: 'Header' },
      typeCondition: { kind: 'NamedType', name: { kind: 'Name', value: 'HarvestItem' } },
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          { kind: 'Field', name: { kind: 'Name', value: 'identifier' } },
          { kind: 'Field', name: { kind: 'Name', value: 'datestamp' } },
          { kind: 'Field', name: { kind: 'Name', value: 'deleted' } },
          { kind: 'Field', name: { kind: 'Name', value: 'setSpecs' } },
        ],
      },
    },
  ],
} as unknown as DocumentNode<ListIdentifiersQuery, ListIdentifiersQueryVariables>;
export const ListMetadataFormatsDocument = {
  kind: 'Document',
  definitions: [
    {
      kind: 'OperationDefinition',
      operation: 'query',
      name: { kind: 'Name', value: 'ListMetadataFormats' },
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          {
            kind: 'Field',
            name: { kind: 'Name', value: 'formats' },
            selectionSet: {
              kind: 'SelectionSet',
              selections: [{ kind: 'FragmentSpread', name: { kind: 'Name', value: 'Format' } }],
            },
          },
        ],
      },
    },
    {
      kind: 'FragmentDefinition',
      name: { kind: 'Name', value: 'Format' },
      typeCondition: { kind: 'NamedType', name: { kind: 'Name', value: 'MetadataFormat' } },
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          { kind: 'Field', name: { kind: 'Name', value: 'prefix' } },
          { kind: 'Field', name: { kind: 'Name', value: 'schema' } },
          { kind: 'Field', name: { kind: 'Name', value: 'namespace' } },
        ],
      },
    },
  ],
} as unknown as DocumentNode<ListMetadataFormatsQuery, ListMetadataFormatsQueryVariables>;
export const ItemFormatsDocument = {
  kind: 'Document',
  definitions: [
    {
      kind: 'OperationDefinition',
      operation: 'query',
      name: { kind: 'Name', value: 'ItemFormats' },
      variableDefinitions: [
        {
          kind: 'VariableDefinition',
          variable: { kind: 'Variable', name: { kind: 'Name', value: 'identifier' } },
          type: {
            kind: 'NonNullType',
            type: { kind: 'NamedType', name: { kind: 'Name', value: 'String' } },
          },
        },
      ],
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          {
            kind: 'Field',
            name: { kind: 'Name', value: 'harvestFormats' },
            arguments: [
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'identifier' },
                value: { kind: 'Variable', name: { kind: 'Name', value: 'identifier' } },
              },
            ],
            selectionSet: {
              kind: 'SelectionSet',
              selections: [{ kind: 'FragmentSpread', name: { kind: 'Name', value: 'Format' } }],
            },
          },
        ],
      },
    },
    {
      kind: 'FragmentDefinition',
      name: { kind: 'Name', value: 'Format' },
      typeCondition: { kind: 'NamedType', name: { kind: 'Name', value: 'MetadataFormat' } },
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          { kind: 'Field', name: { kind: 'Name', value: 'prefix' } },
          { kind: 'Field', name: { kind: 'Name', value: 'schema' } },
          { kind: 'Field', name: { kind: 'Name', value: 'namespace' } },
        ],
      },
    },
  ],
} as unknown as DocumentNode<ItemFormatsQuery, ItemFormatsQueryVariables>;
export const ListRecordsDocument = {
  kind: 'Document',
  definitions: [
    {
      kind: 'OperationDefinition',
      operation: 'query',
      name: { kind: 'Name', value: 'ListRecords' },
      variableDefinitions: [
        {
          kind: 'VariableDefinition',
          variable: { kind: 'Variable', name: { kind: 'Name', value: 'prefix' } },
          type: {
            kind: 'NonNullType',
            type: { kind: 'NamedType', name: { kind: 'Name', value: 'String' } },
          },
        },
        {
          kind: 'VariableDefinition',
          variable: { kind: 'Variable', name: { kind: 'Name', value: 'set' } },
          type: { kind: 'NamedType', name: { kind: 'Name', value: 'String' } },
        },
        {
          kind: 'VariableDefinition',
          variable: { kind: 'Variable', name: { kind: 'Name', value: 'from' } },
          type: { kind: 'NamedType', name: { kind: 'Name', value: 'String' } },
        },
        {
          kind: 'VariableDefinition',
          variable: { kind: 'Variable', name: { kind: 'Name', value: 'until' } },
          type: {
            kind: 'NonNullType',
            type: { kind: 'NamedType', name: { kind: 'Name', value: 'String' } },
          },
        },
        {
          kind: 'VariableDefinition',
          variable: { kind: 'Variable', name: { kind: 'Name', value: 'after' } },
          type: { kind: 'NamedType', name: { kind: 'Name', value: 'String' } },
        },
        {
          kind: 'VariableDefinition',
          variable: { kind: 'Variable', name: { kind: 'Name', value: 'limit' } },
          type: {
            kind: 'NonNullType',
            type: { kind: 'NamedType', name: { kind: 'Name', value: 'Int' } },
          },
        },
      ],
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          {
            kind: 'Field',
            name: { kind: 'Name', value: 'harvestPage' },
            arguments: [
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'prefix' },
                value: { kind: 'Variable', name: { kind: 'Name', value: 'prefix' } },
              },
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'set' },
                value: { kind: 'Variable', name: { kind: 'Name', value: 'set' } },
              },
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'from' },
                value: { kind: 'Variable', name: { kind: 'Name', value: 'from' } },
              },
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'until' },
                value: { kind: 'Variable', name: { kind: 'Name', value: 'until' } },
              },
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'after' },
                value: { kind: 'Variable', name: { kind: 'Name', value: 'after' } },
              },
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'limit' },
                value: { kind: 'Variable', name: { kind: 'Name', value: 'limit' } },
              },
              {
                kind: 'Argument',
                name: { kind: 'Name', value: 'renderings' },
                value: { kind: 'BooleanValue', value: true },
              },
            ],
            selectionSet: {
              kind: 'SelectionSet',
              selections: [
                {
                  kind: 'Field',
                  name: { kind: 'Name', value: 'items' },
                  selectionSet: {
                    kind: 'SelectionSet',
                    selections: [
                      { kind: 'FragmentSpread', name: { kind: 'Name', value: 'WholeItem' } },
                    ],
                  },
                },
                { kind: 'Field', name: { kind: 'Name', value: 'next' } },
                { kind: 'Field', name: { kind: 'Name', value: 'total' } },
              ],
            },
          },
        ],
      },
    },
    {
      kind: 'FragmentDefinition',
      name: { kind: 'Name', value: 'Header' },
      typeCondition: { kind: 'NamedType', name: { kind: 'Name', value: 'HarvestItem' } },
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          { kind: 'Field', name: { kind: 'Name', value: 'identifier' } },
          { kind: 'Field', name: { kind: 'Name', value: 'datestamp' } },
          { kind: 'Field', name: { kind: 'Name', value: 'deleted' } },
          { kind: 'Field', name: { kind: 'Name', value: 'setSpecs' } },
        ],
      },
    },
    {
      kind: 'FragmentDefinition',
      name: { kind: 'Name', value: 'WholeItem' },
      typeCondition: { kind: 'NamedType', name: { kind: 'Name', value: 'HarvestItem' } },
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          { kind: 'FragmentSpread', name: { kind: 'Name', value: 'Header' } },
          { kind: 'Field', name: { kind: 'Name', value: 'containers' } },
          { kind: 'Field', name: { kind: 'Name', value: 'xmlIds' } },
        ],
      },
    },
  ],
} as unknown as DocumentNode<ListRecordsQuery, ListRecordsQueryVariables>;
export const ListSetsDocument = {
  kind: 'Document',
  definitions: [
    {
      kind: 'OperationDefinition',
      operation: 'query',
      name: { kind: 'Name', value: 'ListSets' },
      selectionSet: {
        kind: 'SelectionSet',
        selections: [
          {
            kind: 'Field',
            name: { kind: 'Name', value: 'sets' },
            selectionSet: {
              kind: 'SelectionSet',
              selections: [
                { kind: 'Field', name: { kind: 'Name', value: 'spec' } },
                { kind: 'Field', name: { kind: 'Name', value: 'name' } },
                { kind: 'Field', name: { kind: 'Name', value: 'description' } },
              ],
            },
          },
        ],
      },
    },
  ],
} as unknown as DocumentNode<ListSetsQuery, ListSetsQueryVariables>;
