import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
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

export type LogAction =
  | 'CORRECTION'
  | 'DELETIONS'
  | 'DISCARD'
  | 'EMBARGO'
  | 'LIFT'
  | 'MEDIA_TAKEDOWN'
  | 'PUBLICATION'
  | 'REKEY'
  | 'RELEASE'
  | 'REOPENING'
  | 'RIGHTS'
  | 'TAKEDOWN'
  | 'TOKEN'
  | 'UNDO';

export type LogFilter = {
  action?: InputMaybe<LogAction>;
  author?: InputMaybe<Scalars['String']['input']>;
  source?: InputMaybe<Scalars['String']['input']>;
};

export type MediumKind = 'AUDIO' | 'IMAGE' | 'OTHER' | 'TEXT' | 'VIDEO';

export type Portal = 'CESSDA' | 'DPLA' | 'EUROPEANA' | 'GOOGLE' | 'OPENAIRE';

export type QuarantineCause =
  | 'CHANGED_FORMAT'
  | 'ILL_FORMED'
  | 'INTERNAL'
  | 'LIMIT'
  | 'MISSING_IDENTIFIER'
  | 'MISSING_METADATA'
  | 'MISSING_TITLE'
  | 'REPEATED_IDENTIFIER'
  | 'RIGHTS'
  | 'UNPROCESSABLE'
  | 'UNSUPPORTED_FORMAT';

export type QuarantineFilter = {
  cause?: InputMaybe<QuarantineCause>;
  ids?: InputMaybe<Array<Scalars['ID']['input']>>;
  match?: InputMaybe<Scalars['String']['input']>;
  revision?: InputMaybe<Scalars['Int']['input']>;
  source?: InputMaybe<Scalars['String']['input']>;
  status?: InputMaybe<QuarantineStatus>;
};

export type QuarantineStatus = 'DISCARDED' | 'OPEN' | 'RESOLVED' | 'UNLISTED';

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

export type RecordState =
  | 'DELETED'
  | 'DISCARDED'
  | 'DRAFT'
  | 'EMBARGO'
  | 'INTERNAL'
  | 'PUBLIC'
  | 'QUARANTINED'
  | 'SKIPPED'
  | 'TAKEDOWN'
  | 'UNDONE'
  | 'UNLISTED';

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

export type RulingFilter = {
  conflicts?: InputMaybe<Scalars['Boolean']['input']>;
  identifier?: InputMaybe<Scalars['ID']['input']>;
  inForce?: InputMaybe<Scalars['Boolean']['input']>;
  source?: InputMaybe<Scalars['String']['input']>;
};

export type RulingKind = 'EMBARGO' | 'MEDIA_TAKEDOWN' | 'RIGHTS' | 'TAKEDOWN';

export type RunKind = 'HARVEST' | 'IMPORT' | 'REPROCESS';

export type RunOutcome =
  'CREATED' | 'DELETED' | 'QUARANTINED' | 'SKIPPED' | 'UNCHANGED' | 'UPDATED';

export type RunStatus = 'COMPLETE' | 'DIED' | 'FAILED' | 'PARTIAL' | 'RUNNING';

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

export type SourceHealth = 'FAILING' | 'HEALTHY' | 'NEVER_RUN' | 'PARTIAL' | 'RUNNING';

export type UndoState = 'DONE' | 'INTERRUPTED' | 'POSSIBLE';

export type KeptRunFragment = {
  run: number;
  kind: RunKind;
  startedAt: string;
  created: number;
  updated: number;
  deleted: number;
  quarantined: number;
  warnings: Array<string>;
  undo: UndoState;
};

export type ChangesQueryVariables = Exact<{
  source: Scalars['String']['input'];
  run?: InputMaybe<Scalars['Int']['input']>;
}>;

export type ChangesQuery = {
  admin: {
    diff: {
      reinterpreted: number;
      keptUntil?: string | null;
      undoneAt?: string | null;
      run: number;
      kind: RunKind;
      startedAt: string;
      created: number;
      updated: number;
      deleted: number;
      quarantined: number;
      warnings: Array<string>;
      undo: UndoState;
      fields: Array<{
        field: string;
        changed: number;
        emptied: number;
        examples: Array<{ identifier: string; before: Array<string>; after: Array<string> }>;
      }>;
      createdExamples: Array<{ identifier: string; title?: string | null }>;
      deletedExamples: Array<{ identifier: string; title?: string | null }>;
    };
    sources: Array<{
      name: string;
      keptRuns: Array<{
        run: number;
        kind: RunKind;
        startedAt: string;
        created: number;
        updated: number;
        deleted: number;
        quarantined: number;
        warnings: Array<string>;
        undo: UndoState;
      }>;
    }>;
  };
};

export type UndoMutationVariables = Exact<{
  source: Scalars['String']['input'];
  run: Scalars['Int']['input'];
  reason?: InputMaybe<Scalars['String']['input']>;
}>;

export type UndoMutation = {
  undo: { alreadyUndone: boolean; restored: number; removed: number; warnings: Array<string> };
};

export type RekeyMutationVariables = Exact<{
  source: Scalars['String']['input'];
  by?: InputMaybe<Scalars['String']['input']>;
  map?: InputMaybe<Scalars['String']['input']>;
  dryRun: Scalars['Boolean']['input'];
  ifVersion?: InputMaybe<Scalars['String']['input']>;
  reason?: InputMaybe<Scalars['String']['input']>;
}>;

export type RekeyMutation = {
  rekeySource: {
    version: string;
    pairCount: number;
    refusedCount: number;
    pairs: Array<{ from: string; to: string }>;
    refused: Array<{ from: string; candidates: Array<string>; reason: string }>;
    rulingsLeft: Array<{
      id: number;
      identifier: string;
      sourceIdentifier?: string | null;
      kind: RulingKind;
      reason: string;
    }>;
  };
};

export type CanCurateQueryVariables = Exact<{ [key: string]: never }>;

export type CanCurateQuery = { admin: { canCurate: boolean; curator: string } };

export type StatementsQueryVariables = Exact<{ [key: string]: never }>;

export type StatementsQuery = {
  admin: { rightsStatements: Array<{ uri: string; label: string }> };
};

export type PublishSourceMutationVariables = Exact<{
  source: Scalars['String']['input'];
  reason?: InputMaybe<Scalars['String']['input']>;
}>;

export type PublishSourceMutation = { publishSource: { records: number; warnings: Array<string> } };

export type LogQueryVariables = Exact<{
  filter?: InputMaybe<LogFilter>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;

export type LogQuery = {
  admin: {
    curator: string;
    log: {
      next?: string | null;
      nodes: Array<{
        id: number;
        at: string;
        author?: string | null;
        action: LogAction;
        summary: string;
        reason: string;
        source?: string | null;
        identifier?: string | null;
      }>;
    };
  };
};

export type RefusedFragment = {
  id: string;
  identifier?: string | null;
  title?: string | null;
  source: string;
  cause: QuarantineCause;
  status: QuarantineStatus;
  lastSeenAt: string;
  closedBy?: { author?: string | null; reason: string; at: string } | null;
  faults: Array<{ message: string; line?: number | null; column?: number | null }>;
};

export type QuarantineGroupsQueryVariables = Exact<{ [key: string]: never }>;

export type QuarantineGroupsQuery = {
  admin: {
    quarantineGroups: Array<{ source: string; cause: QuarantineCause; count: number }>;
    discarded: Array<{ count: number }>;
    corrected: Array<{ count: number }>;
  };
};

export type QuarantineGroupQueryVariables = Exact<{
  group: QuarantineFilter;
  filter: QuarantineFilter;
  isPinned: Scalars['Boolean']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;

export type QuarantineGroupQuery = {
  admin: {
    quarantineRevision: number;
    latest?: Array<{ count: number }>;
    quarantineGroups: Array<{ cause: QuarantineCause; count: number }>;
    quarantine: {
      next?: string | null;
      nodes: Array<{
        id: string;
        identifier?: string | null;
        title?: string | null;
        source: string;
        cause: QuarantineCause;
        status: QuarantineStatus;
        lastSeenAt: string;
        closedBy?: { author?: string | null; reason: string; at: string } | null;
        faults: Array<{ message: string; line?: number | null; column?: number | null }>;
      }>;
    };
  };
};

export type QuarantineEntryQueryVariables = Exact<{
  id: Scalars['ID']['input'];
}>;

export type QuarantineEntryQuery = {
  admin: {
    quarantineEntry: {
      revision: number;
      place: string;
      firstSeenAt: string;
      raw: string;
      rawIsCut: boolean;
      correction?: string | null;
      id: string;
      identifier?: string | null;
      title?: string | null;
      source: string;
      cause: QuarantineCause;
      status: QuarantineStatus;
      lastSeenAt: string;
      closedBy?: { author?: string | null; reason: string; at: string } | null;
      faults: Array<{ message: string; line?: number | null; column?: number | null }>;
    };
  };
};

export type ResolveMutationVariables = Exact<{
  filter: QuarantineFilter;
  rights?: InputMaybe<Scalars['String']['input']>;
  xml?: InputMaybe<Scalars['String']['input']>;
  reason?: InputMaybe<Scalars['String']['input']>;
}>;

export type ResolveMutation = {
  resolveQuarantine: {
    received: number;
    quarantined: number;
    skipped: number;
    hidden?: number | null;
    error?: string | null;
    warnings: Array<string>;
  };
};

export type DiscardMutationVariables = Exact<{
  filter: QuarantineFilter;
  reason?: InputMaybe<Scalars['String']['input']>;
}>;

export type DiscardMutation = { discardQuarantine: number };

export type ReopenMutationVariables = Exact<{
  filter: QuarantineFilter;
  reason?: InputMaybe<Scalars['String']['input']>;
}>;

export type ReopenMutation = { reopenQuarantine: number };

export type CountedValueFragment = {
  value: string;
  count: number;
  atLeast?: boolean | null;
  examples: Array<string>;
};

export type QualityReportQueryVariables = Exact<{
  source: Scalars['String']['input'];
}>;

export type QualityReportQuery = {
  admin: {
    report: {
      records: number;
      quarantined: number;
      html: string;
      fields: Array<{
        name: string;
        count: number;
        top: Array<{
          value: string;
          count: number;
          atLeast?: boolean | null;
          examples: Array<string>;
        }>;
        inDoubt: {
          count: number;
          top: Array<{
            value: string;
            count: number;
            atLeast?: boolean | null;
            examples: Array<string>;
          }>;
        };
      }>;
      suggestions: Array<{ problem: string; advice: string; yaml?: string | null }>;
    };
  };
};

export type PortalReportQueryVariables = Exact<{
  source: Scalars['String']['input'];
  portal: Portal;
}>;

export type PortalReportQuery = {
  admin: {
    portalReport: {
      portalLabel: string;
      records: number;
      accepted: number;
      html: string;
      reasons: Array<{
        rule: string;
        message: string;
        mend: string;
        count: number;
        examples: Array<string>;
      }>;
      tiers?: Array<{ tier: string; count: number }> | null;
      tierMeasures?: Array<{
        measure: string;
        mend: string;
        tiers: Array<{ tier: string; count: number }>;
      }> | null;
    };
  };
};

export type DecisionFragment = {
  id: number;
  identifier: string;
  source?: string | null;
  sourceIdentifier?: string | null;
  kind: RulingKind;
  inForce: boolean;
  madeAt: string;
  reason: string;
  statement?: string | null;
  until?: string | null;
  liftedAt?: string | null;
  liftReason?: string | null;
  author?: string | null;
  liftedBy?: string | null;
  conflict?: { partnerSays: Array<string> } | null;
};

export type RuledFragment = { public: boolean; warnings: Array<string> };

export type RulingsQueryVariables = Exact<{
  filter?: InputMaybe<RulingFilter>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;

export type RulingsQuery = {
  admin: {
    rulings: {
      next?: string | null;
      nodes: Array<{
        id: number;
        identifier: string;
        source?: string | null;
        sourceIdentifier?: string | null;
        kind: RulingKind;
        inForce: boolean;
        madeAt: string;
        reason: string;
        statement?: string | null;
        until?: string | null;
        liftedAt?: string | null;
        liftReason?: string | null;
        author?: string | null;
        liftedBy?: string | null;
        conflict?: { partnerSays: Array<string> } | null;
      }>;
    };
  };
};

export type StoryQueryVariables = Exact<{
  id: Scalars['ID']['input'];
  source?: InputMaybe<Scalars['String']['input']>;
}>;

export type StoryQuery = {
  admin: {
    explain: {
      identifier?: string | null;
      title?: string | null;
      state: RecordState;
      version: string;
      story: Array<string>;
      deliveries: Array<{
        source: string;
        sourceIdentifier: string;
        wins: boolean;
        corrected: boolean;
        run?: { startedAt: string } | null;
      }>;
      quarantine: Array<{
        id: string;
        identifier?: string | null;
        title?: string | null;
        source: string;
        cause: QuarantineCause;
        status: QuarantineStatus;
        lastSeenAt: string;
        closedBy?: { author?: string | null; reason: string; at: string } | null;
        faults: Array<{ message: string; line?: number | null; column?: number | null }>;
      }>;
      rulings: Array<{
        id: number;
        identifier: string;
        source?: string | null;
        sourceIdentifier?: string | null;
        kind: RulingKind;
        inForce: boolean;
        madeAt: string;
        reason: string;
        statement?: string | null;
        until?: string | null;
        liftedAt?: string | null;
        liftReason?: string | null;
        author?: string | null;
        liftedBy?: string | null;
        conflict?: { partnerSays: Array<string> } | null;
      }>;
      inheritedRulings: Array<{
        id: number;
        identifier: string;
        source?: string | null;
        sourceIdentifier?: string | null;
        kind: RulingKind;
        inForce: boolean;
        madeAt: string;
        reason: string;
        statement?: string | null;
        until?: string | null;
        liftedAt?: string | null;
        liftReason?: string | null;
        author?: string | null;
        liftedBy?: string | null;
        conflict?: { partnerSays: Array<string> } | null;
      }>;
    };
  };
};

export type TakedownMutationVariables = Exact<{
  id: Scalars['ID']['input'];
  source?: InputMaybe<Scalars['String']['input']>;
  mediaOnly: Scalars['Boolean']['input'];
  reason?: InputMaybe<Scalars['String']['input']>;
}>;

export type TakedownMutation = { ruled: { public: boolean; warnings: Array<string> } };

export type EmbargoMutationVariables = Exact<{
  id: Scalars['ID']['input'];
  source?: InputMaybe<Scalars['String']['input']>;
  until: Scalars['String']['input'];
  reason?: InputMaybe<Scalars['String']['input']>;
}>;

export type EmbargoMutation = { ruled: { public: boolean; warnings: Array<string> } };

export type SetRightsMutationVariables = Exact<{
  id: Scalars['ID']['input'];
  source?: InputMaybe<Scalars['String']['input']>;
  statement: Scalars['String']['input'];
  version: Scalars['String']['input'];
  reason?: InputMaybe<Scalars['String']['input']>;
}>;

export type SetRightsMutation = { ruled: { public: boolean; warnings: Array<string> } };

export type LiftMutationVariables = Exact<{
  id: Scalars['ID']['input'];
  ruling: Scalars['Int']['input'];
  reason?: InputMaybe<Scalars['String']['input']>;
}>;

export type LiftMutation = { ruled: { public: boolean; warnings: Array<string> } };

export type RunReportFragment = {
  id: number;
  kind: RunKind;
  status: RunStatus;
  startedAt: string;
  updatedAt: string;
  expected?: number | null;
  error?: string | null;
  warnings: Array<string>;
  counts: {
    received: number;
    created: number;
    updated: number;
    unchanged: number;
    deleted: number;
    quarantined: number;
    skipped: number;
  };
};

export type SourceReportFragment = {
  name: string;
  label?: string | null;
  homepage?: string | null;
  contact?: string | null;
  health: SourceHealth;
  reasons: Array<string>;
  startError?: string | null;
  draft: boolean;
  url?: string | null;
  paths?: Array<string> | null;
  prefix?: string | null;
  set?: string | null;
  every?: number | null;
  fullEvery?: number | null;
  pausedUntil?: string | null;
  lastSuccessAt?: string | null;
  records: number;
  publicRecords: number;
  hiddenByRulings: number;
  held: number;
  quarantined: number;
  canHarvest: boolean;
  keptRuns: Array<{
    run: number;
    kind: RunKind;
    startedAt: string;
    created: number;
    updated: number;
    deleted: number;
    quarantined: number;
    warnings: Array<string>;
    undo: UndoState;
  }>;
  runs: Array<{
    id: number;
    kind: RunKind;
    status: RunStatus;
    startedAt: string;
    updatedAt: string;
    expected?: number | null;
    error?: string | null;
    warnings: Array<string>;
    counts: {
      received: number;
      created: number;
      updated: number;
      unchanged: number;
      deleted: number;
      quarantined: number;
      skipped: number;
    };
  }>;
};

export type SourcesQueryVariables = Exact<{ [key: string]: never }>;

export type SourcesQuery = {
  admin: {
    configurationError?: string | null;
    sources: Array<{
      name: string;
      label?: string | null;
      homepage?: string | null;
      contact?: string | null;
      health: SourceHealth;
      reasons: Array<string>;
      startError?: string | null;
      draft: boolean;
      url?: string | null;
      paths?: Array<string> | null;
      prefix?: string | null;
      set?: string | null;
      every?: number | null;
      fullEvery?: number | null;
      pausedUntil?: string | null;
      lastSuccessAt?: string | null;
      records: number;
      publicRecords: number;
      hiddenByRulings: number;
      held: number;
      quarantined: number;
      canHarvest: boolean;
      keptRuns: Array<{
        run: number;
        kind: RunKind;
        startedAt: string;
        created: number;
        updated: number;
        deleted: number;
        quarantined: number;
        warnings: Array<string>;
        undo: UndoState;
      }>;
      runs: Array<{
        id: number;
        kind: RunKind;
        status: RunStatus;
        startedAt: string;
        updatedAt: string;
        expected?: number | null;
        error?: string | null;
        warnings: Array<string>;
        counts: {
          received: number;
          created: number;
          updated: number;
          unchanged: number;
          deleted: number;
          quarantined: number;
          skipped: number;
        };
      }>;
    }>;
  };
};

export type HarvestNowMutationVariables = Exact<{
  source: Scalars['String']['input'];
  full: Scalars['Boolean']['input'];
}>;

export type HarvestNowMutation = { harvestNow: boolean };

export type HeldDeletionsQueryVariables = Exact<{
  source: Scalars['String']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;

export type HeldDeletionsQuery = {
  admin: {
    heldDeletions: {
      count: number;
      version: string;
      next?: string | null;
      records: Array<{ identifier: string; sourceIdentifier: string; title?: string | null }>;
    };
  };
};

export type AcceptDeletionsMutationVariables = Exact<{
  source: Scalars['String']['input'];
  version: Scalars['String']['input'];
  reason?: InputMaybe<Scalars['String']['input']>;
}>;

export type AcceptDeletionsMutation = { acceptDeletions: number };

export type SiteQueryVariables = Exact<{ [key: string]: never }>;

export type SiteQuery = {
  repository: { baseUrl: string; adminEmails: Array<string>; name: string };
  searchAbilities: {
    text: boolean;
    facets: boolean;
    sorting: boolean;
    snippets: boolean;
    prefixes: boolean;
  };
};

export type OverviewQueryVariables = Exact<{
  facets: Scalars['Boolean']['input'];
}>;

export type OverviewQuery = {
  sources: Array<{ name: string; label?: string | null; recordCount: number }>;
  formats: Array<{ prefix: string }>;
  records: {
    totalCount: number;
    source?: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
    descriptionLanguage?: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
    rights?: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
    access?: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
  };
  years?: { groups: Array<{ count: number; keys: Array<{ value?: string | null }> }> };
};

export type CodedFragment = {
  value?: string | null;
  description?: string | null;
  language?: string | null;
};

export type ItemFragment = { value?: string | null; language?: string | null };

export type DetailFragment = {
  dataset?: { version?: string | null } | null;
  archivalUnit?: {
    level?: string | null;
    unitIds: Array<string>;
    containers: Array<{ type?: string | null; value: string }>;
    history: Array<{ value: string; language?: string | null }>;
    arrangement: Array<{ value: string; language?: string | null }>;
    locations: Array<{ value: string; language?: string | null }>;
    accessRestrictions: Array<{ value: string; language?: string | null }>;
  } | null;
  museumObject?: {
    classifications: Array<{ value: string; language?: string | null }>;
    materials: Array<{ value: string; language?: string | null }>;
    inscriptions: Array<{ value: string; language?: string | null }>;
    inventoryNumbers: Array<{ value: string }>;
    measurements: Array<{
      display?: string | null;
      type?: string | null;
      value?: string | null;
      unit?: string | null;
      extent?: string | null;
    }>;
    events: Array<{
      types: Array<{ value: string; language?: string | null }>;
      actors: Array<{
        value: string;
        language?: string | null;
        qualifier?: string | null;
        role?: string | null;
        affiliation?: string | null;
        uri?: string | null;
      }>;
      dates: Array<{ value: string; language?: string | null }>;
      periods: Array<{ value: string; language?: string | null }>;
      cultures: Array<{ value: string; language?: string | null }>;
      places: Array<{ value: string; language?: string | null }>;
    }>;
  } | null;
  study?: {
    universes: Array<{
      value?: string | null;
      language?: string | null;
      included?: boolean | null;
    }>;
    collectionPeriods: Array<{
      value?: string | null;
      language?: string | null;
      description?: string | null;
      event?: string | null;
    }>;
    analysisUnits: Array<{
      value?: string | null;
      description?: string | null;
      language?: string | null;
    }>;
    timeMethods: Array<{
      value?: string | null;
      description?: string | null;
      language?: string | null;
    }>;
    samplingProcedures: Array<{
      value?: string | null;
      description?: string | null;
      language?: string | null;
    }>;
    collectionModes: Array<{
      value?: string | null;
      description?: string | null;
      language?: string | null;
    }>;
    researchInstruments: Array<{
      value?: string | null;
      description?: string | null;
      language?: string | null;
    }>;
    studyGroups: Array<{ name?: string | null; language?: string | null }>;
    grantNumbers: Array<{
      value?: string | null;
      agency?: string | null;
      language?: string | null;
    }>;
    dataAccess: Array<{ value?: string | null; language?: string | null }>;
    citationRequirements: Array<{ value?: string | null; language?: string | null }>;
  } | null;
};

export type MediumFragment = {
  url: string;
  kind: MediumKind;
  group: number;
  role?: string | null;
  width?: number | null;
  label?: string | null;
  credit?: string | null;
  mediaType?: string | null;
  rights?: { uri: string; label: string } | null;
};

export type WordsFragment = { value: string; language?: string | null };

export type ConceptFragment = { value: string; language?: string | null };

export type ActorFragment = {
  value: string;
  language?: string | null;
  qualifier?: string | null;
  role?: string | null;
  affiliation?: string | null;
  uri?: string | null;
};

export type UnitFragment = { identifier: string; title?: string | null };

export type PlacedFragment = {
  identifier: string;
  title?: string | null;
  siblings?: { position: number } | null;
};

export type RowFragment = {
  identifier: string;
  title?: string | null;
  dates: Array<{ value: string }>;
  archivalUnit?: {
    level?: string | null;
    unitIds: Array<string>;
    containers: Array<{ type?: string | null; value: string }>;
  } | null;
};

export type AncestorsFragment = {
  findingAid?: { identifier: string; title?: string | null } | null;
  siblings?: {
    position: number;
    totalCount: number;
    previous?: { identifier: string; title?: string | null } | null;
    next?: { identifier: string; title?: string | null } | null;
  } | null;
  parent?: {
    identifier: string;
    title?: string | null;
    parent?: {
      identifier: string;
      title?: string | null;
      parent?: {
        identifier: string;
        title?: string | null;
        parent?: {
          identifier: string;
          title?: string | null;
          parent?: {
            identifier: string;
            title?: string | null;
            parent?: {
              identifier: string;
              title?: string | null;
              parent?: {
                identifier: string;
                title?: string | null;
                siblings?: { position: number } | null;
              } | null;
              siblings?: { position: number } | null;
            } | null;
            siblings?: { position: number } | null;
          } | null;
          siblings?: { position: number } | null;
        } | null;
        siblings?: { position: number } | null;
      } | null;
      siblings?: { position: number } | null;
    } | null;
    siblings?: { position: number } | null;
  } | null;
};

export type WholeFragment = {
  identifier: string;
  deleted: boolean;
  datestamp: string;
  kind?: RecordKind | null;
  sourceName?: string | null;
  sourceIdentifier?: string | null;
  access?: Access | null;
  embargoEnd?: string | null;
  withheldMediaCount: number;
  rightsRule?: RightsRule | null;
  languages: Array<string>;
  year?: number | null;
  resourceType?: string | null;
  dataProvider?: string | null;
  landingPage?: string | null;
  thumbnail?: string | null;
  title?: string | null;
  source?: { label?: string | null; homepage?: string | null } | null;
  titles: Array<{ value: string; language?: string | null; type?: string | null }>;
  abstracts: Array<{ value: string; language?: string | null }>;
  creators: Array<{
    value: string;
    language?: string | null;
    qualifier?: string | null;
    role?: string | null;
    affiliation?: string | null;
    uri?: string | null;
  }>;
  contributors: Array<{
    value: string;
    language?: string | null;
    qualifier?: string | null;
    role?: string | null;
    affiliation?: string | null;
    uri?: string | null;
  }>;
  dates: Array<{ value: string; language?: string | null; type?: string | null }>;
  publishers: Array<{ value: string; language?: string | null }>;
  types: Array<{ value: string; language?: string | null }>;
  forms: Array<{ value: string; language?: string | null }>;
  places: Array<{ value: string; language?: string | null }>;
  subjects: Array<{ value: string; language?: string | null }>;
  identifiers: Array<{ value: string; type?: string | null }>;
  links: Array<{ url: string; label?: string | null }>;
  relations: Array<{ value: string; language?: string | null; type?: string | null }>;
  rights?: { uri: string; label: string } | null;
  rightsNotes: Array<{ value: string; language?: string | null }>;
  media: Array<{
    url: string;
    kind: MediumKind;
    group: number;
    role?: string | null;
    width?: number | null;
    label?: string | null;
    credit?: string | null;
    mediaType?: string | null;
    rights?: { uri: string; label: string } | null;
  }>;
  sets: Array<{ spec: string; name: string }>;
  formats: Array<{ prefix: string }>;
  provenance: Array<{
    baseUrl: string;
    identifier: string;
    datestamp: string;
    harvestDate: string;
    altered: boolean;
  }>;
  findingAid?: { identifier: string; title?: string | null } | null;
  siblings?: {
    position: number;
    totalCount: number;
    previous?: { identifier: string; title?: string | null } | null;
    next?: { identifier: string; title?: string | null } | null;
  } | null;
  parent?: {
    identifier: string;
    title?: string | null;
    parent?: {
      identifier: string;
      title?: string | null;
      parent?: {
        identifier: string;
        title?: string | null;
        parent?: {
          identifier: string;
          title?: string | null;
          parent?: {
            identifier: string;
            title?: string | null;
            parent?: {
              identifier: string;
              title?: string | null;
              parent?: {
                identifier: string;
                title?: string | null;
                siblings?: { position: number } | null;
              } | null;
              siblings?: { position: number } | null;
            } | null;
            siblings?: { position: number } | null;
          } | null;
          siblings?: { position: number } | null;
        } | null;
        siblings?: { position: number } | null;
      } | null;
      siblings?: { position: number } | null;
    } | null;
    siblings?: { position: number } | null;
  } | null;
  dataset?: { version?: string | null } | null;
  archivalUnit?: {
    level?: string | null;
    unitIds: Array<string>;
    containers: Array<{ type?: string | null; value: string }>;
    history: Array<{ value: string; language?: string | null }>;
    arrangement: Array<{ value: string; language?: string | null }>;
    locations: Array<{ value: string; language?: string | null }>;
    accessRestrictions: Array<{ value: string; language?: string | null }>;
  } | null;
  museumObject?: {
    classifications: Array<{ value: string; language?: string | null }>;
    materials: Array<{ value: string; language?: string | null }>;
    inscriptions: Array<{ value: string; language?: string | null }>;
    inventoryNumbers: Array<{ value: string }>;
    measurements: Array<{
      display?: string | null;
      type?: string | null;
      value?: string | null;
      unit?: string | null;
      extent?: string | null;
    }>;
    events: Array<{
      types: Array<{ value: string; language?: string | null }>;
      actors: Array<{
        value: string;
        language?: string | null;
        qualifier?: string | null;
        role?: string | null;
        affiliation?: string | null;
        uri?: string | null;
      }>;
      dates: Array<{ value: string; language?: string | null }>;
      periods: Array<{ value: string; language?: string | null }>;
      cultures: Array<{ value: string; language?: string | null }>;
      places: Array<{ value: string; language?: string | null }>;
    }>;
  } | null;
  study?: {
    universes: Array<{
      value?: string | null;
      language?: string | null;
      included?: boolean | null;
    }>;
    collectionPeriods: Array<{
      value?: string | null;
      language?: string | null;
      description?: string | null;
      event?: string | null;
    }>;
    analysisUnits: Array<{
      value?: string | null;
      description?: string | null;
      language?: string | null;
    }>;
    timeMethods: Array<{
      value?: string | null;
      description?: string | null;
      language?: string | null;
    }>;
    samplingProcedures: Array<{
      value?: string | null;
      description?: string | null;
      language?: string | null;
    }>;
    collectionModes: Array<{
      value?: string | null;
      description?: string | null;
      language?: string | null;
    }>;
    researchInstruments: Array<{
      value?: string | null;
      description?: string | null;
      language?: string | null;
    }>;
    studyGroups: Array<{ name?: string | null; language?: string | null }>;
    grantNumbers: Array<{
      value?: string | null;
      agency?: string | null;
      language?: string | null;
    }>;
    dataAccess: Array<{ value?: string | null; language?: string | null }>;
    citationRequirements: Array<{ value?: string | null; language?: string | null }>;
  } | null;
};

export type RecordQueryVariables = Exact<{
  id: Scalars['ID']['input'];
}>;

export type RecordQuery = {
  record?: {
    identifier: string;
    deleted: boolean;
    datestamp: string;
    kind?: RecordKind | null;
    sourceName?: string | null;
    sourceIdentifier?: string | null;
    access?: Access | null;
    embargoEnd?: string | null;
    withheldMediaCount: number;
    rightsRule?: RightsRule | null;
    languages: Array<string>;
    year?: number | null;
    resourceType?: string | null;
    dataProvider?: string | null;
    landingPage?: string | null;
    thumbnail?: string | null;
    title?: string | null;
    source?: { label?: string | null; homepage?: string | null } | null;
    titles: Array<{ value: string; language?: string | null; type?: string | null }>;
    abstracts: Array<{ value: string; language?: string | null }>;
    creators: Array<{
      value: string;
      language?: string | null;
      qualifier?: string | null;
      role?: string | null;
      affiliation?: string | null;
      uri?: string | null;
    }>;
    contributors: Array<{
      value: string;
      language?: string | null;
      qualifier?: string | null;
      role?: string | null;
      affiliation?: string | null;
      uri?: string | null;
    }>;
    dates: Array<{ value: string; language?: string | null; type?: string | null }>;
    publishers: Array<{ value: string; language?: string | null }>;
    types: Array<{ value: string; language?: string | null }>;
    forms: Array<{ value: string; language?: string | null }>;
    places: Array<{ value: string; language?: string | null }>;
    subjects: Array<{ value: string; language?: string | null }>;
    identifiers: Array<{ value: string; type?: string | null }>;
    links: Array<{ url: string; label?: string | null }>;
    relations: Array<{ value: string; language?: string | null; type?: string | null }>;
    rights?: { uri: string; label: string } | null;
    rightsNotes: Array<{ value: string; language?: string | null }>;
    media: Array<{
      url: string;
      kind: MediumKind;
      group: number;
      role?: string | null;
      width?: number | null;
      label?: string | null;
      credit?: string | null;
      mediaType?: string | null;
      rights?: { uri: string; label: string } | null;
    }>;
    sets: Array<{ spec: string; name: string }>;
    formats: Array<{ prefix: string }>;
    provenance: Array<{
      baseUrl: string;
      identifier: string;
      datestamp: string;
      harvestDate: string;
      altered: boolean;
    }>;
    findingAid?: { identifier: string; title?: string | null } | null;
    siblings?: {
      position: number;
      totalCount: number;
      previous?: { identifier: string; title?: string | null } | null;
      next?: { identifier: string; title?: string | null } | null;
    } | null;
    parent?: {
      identifier: string;
      title?: string | null;
      parent?: {
        identifier: string;
        title?: string | null;
        parent?: {
          identifier: string;
          title?: string | null;
          parent?: {
            identifier: string;
            title?: string | null;
            parent?: {
              identifier: string;
              title?: string | null;
              parent?: {
                identifier: string;
                title?: string | null;
                parent?: {
                  identifier: string;
                  title?: string | null;
                  siblings?: { position: number } | null;
                } | null;
                siblings?: { position: number } | null;
              } | null;
              siblings?: { position: number } | null;
            } | null;
            siblings?: { position: number } | null;
          } | null;
          siblings?: { position: number } | null;
        } | null;
        siblings?: { position: number } | null;
      } | null;
      siblings?: { position: number } | null;
    } | null;
    dataset?: { version?: string | null } | null;
    archivalUnit?: {
      level?: string | null;
      unitIds: Array<string>;
      containers: Array<{ type?: string | null; value: string }>;
      history: Array<{ value: string; language?: string | null }>;
      arrangement: Array<{ value: string; language?: string | null }>;
      locations: Array<{ value: string; language?: string | null }>;
      accessRestrictions: Array<{ value: string; language?: string | null }>;
    } | null;
    museumObject?: {
      classifications: Array<{ value: string; language?: string | null }>;
      materials: Array<{ value: string; language?: string | null }>;
      inscriptions: Array<{ value: string; language?: string | null }>;
      inventoryNumbers: Array<{ value: string }>;
      measurements: Array<{
        display?: string | null;
        type?: string | null;
        value?: string | null;
        unit?: string | null;
        extent?: string | null;
      }>;
      events: Array<{
        types: Array<{ value: string; language?: string | null }>;
        actors: Array<{
          value: string;
          language?: string | null;
          qualifier?: string | null;
          role?: string | null;
          affiliation?: string | null;
          uri?: string | null;
        }>;
        dates: Array<{ value: string; language?: string | null }>;
        periods: Array<{ value: string; language?: string | null }>;
        cultures: Array<{ value: string; language?: string | null }>;
        places: Array<{ value: string; language?: string | null }>;
      }>;
    } | null;
    study?: {
      universes: Array<{
        value?: string | null;
        language?: string | null;
        included?: boolean | null;
      }>;
      collectionPeriods: Array<{
        value?: string | null;
        language?: string | null;
        description?: string | null;
        event?: string | null;
      }>;
      analysisUnits: Array<{
        value?: string | null;
        description?: string | null;
        language?: string | null;
      }>;
      timeMethods: Array<{
        value?: string | null;
        description?: string | null;
        language?: string | null;
      }>;
      samplingProcedures: Array<{
        value?: string | null;
        description?: string | null;
        language?: string | null;
      }>;
      collectionModes: Array<{
        value?: string | null;
        description?: string | null;
        language?: string | null;
      }>;
      researchInstruments: Array<{
        value?: string | null;
        description?: string | null;
        language?: string | null;
      }>;
      studyGroups: Array<{ name?: string | null; language?: string | null }>;
      grantNumbers: Array<{
        value?: string | null;
        agency?: string | null;
        language?: string | null;
      }>;
      dataAccess: Array<{ value?: string | null; language?: string | null }>;
      citationRequirements: Array<{ value?: string | null; language?: string | null }>;
    } | null;
  } | null;
};

export type ComponentsQueryVariables = Exact<{
  id: Scalars['ID']['input'];
  skip: Scalars['Int']['input'];
  first: Scalars['Int']['input'];
}>;

export type ComponentsQuery = {
  record?: {
    children: {
      totalCount: number;
      nodes: Array<{
        identifier: string;
        title?: string | null;
        siblings?: { position: number } | null;
        dates: Array<{ value: string }>;
        archivalUnit?: {
          level?: string | null;
          unitIds: Array<string>;
          containers: Array<{ type?: string | null; value: string }>;
        } | null;
      }>;
    };
  } | null;
};

export type UnitTitleQueryVariables = Exact<{
  id: Scalars['ID']['input'];
}>;

export type UnitTitleQuery = { record?: { identifier: string; title?: string | null } | null };

export type XmlQueryVariables = Exact<{
  id: Scalars['ID']['input'];
  prefix: Scalars['String']['input'];
}>;

export type XmlQuery = { record?: { metadata?: string | null } | null };

export type CountsFragment = {
  totalCount: number;
  values: Array<{ value?: string | null; label: string; count: number }>;
};

export type HitFragment = {
  snippets?: Array<{ field: SnippetField; parts: Array<{ text: string; highlighted: boolean }> }>;
  node: {
    identifier: string;
    kind?: RecordKind | null;
    access?: Access | null;
    sourceName?: string | null;
    title?: string | null;
    year?: number | null;
    resourceType?: string | null;
    dataProvider?: string | null;
    landingPage?: string | null;
    thumbnail?: string | null;
    source?: { label?: string | null } | null;
    creators: Array<{ value: string; qualifier?: string | null }>;
    abstracts: Array<{ value: string; language?: string | null }>;
    rights?: { label: string } | null;
    archivalUnit?: {
      level?: string | null;
      unitIds: Array<string>;
      containers: Array<{ type?: string | null; value: string }>;
    } | null;
    findingAid?: { title?: string | null } | null;
  };
};

export type SearchQueryVariables = Exact<{
  filter?: InputMaybe<RecordFilter>;
  sort?: InputMaybe<RecordSort>;
  after?: InputMaybe<Scalars['String']['input']>;
  snippets: Scalars['Boolean']['input'];
  language?: InputMaybe<Scalars['String']['input']>;
}>;

export type SearchQuery = {
  records: {
    totalCount: number;
    suggestion?: string | null;
    pageInfo: { hasNextPage: boolean; endCursor?: string | null };
    edges: Array<{
      snippets?: Array<{
        field: SnippetField;
        parts: Array<{ text: string; highlighted: boolean }>;
      }>;
      node: {
        identifier: string;
        kind?: RecordKind | null;
        access?: Access | null;
        sourceName?: string | null;
        title?: string | null;
        year?: number | null;
        resourceType?: string | null;
        dataProvider?: string | null;
        landingPage?: string | null;
        thumbnail?: string | null;
        source?: { label?: string | null } | null;
        creators: Array<{ value: string; qualifier?: string | null }>;
        abstracts: Array<{ value: string; language?: string | null }>;
        rights?: { label: string } | null;
        archivalUnit?: {
          level?: string | null;
          unitIds: Array<string>;
          containers: Array<{ type?: string | null; value: string }>;
        } | null;
        findingAid?: { title?: string | null } | null;
      };
    }>;
  };
};

export type FacetsQueryVariables = Exact<{
  filter?: InputMaybe<RecordFilter>;
}>;

export type FacetsQuery = {
  records: {
    source: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
    kind: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
    type: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
    place: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
    access: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
    rights: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
    subject: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
    creator: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
    publisher: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
    language: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
    descriptionLanguage: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
  };
};

export type OneFacetQueryVariables = Exact<{
  filter?: InputMaybe<RecordFilter>;
  by: Facet;
  first: Scalars['Int']['input'];
}>;

export type OneFacetQuery = {
  records: {
    facet: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
  };
};

export type OneValueQueryVariables = Exact<{
  filter?: InputMaybe<RecordFilter>;
  by: Facet;
}>;

export type OneValueQuery = {
  records: {
    totalCount: number;
    facet: {
      totalCount: number;
      values: Array<{ value?: string | null; label: string; count: number }>;
    };
  };
};

export type ChoicesQueryVariables = Exact<{ [key: string]: never }>;

export type ChoicesQuery = {
  sets: Array<{ spec: string; name: string }>;
  sources: Array<{ name: string; label?: string | null }>;
};

export class TypedDocumentString<TResult, TVariables>
  extends String
  implements DocumentTypeDecoration<TResult, TVariables>
{
  __apiType?: NonNullable<DocumentTypeDecoration<TResult, TVariables>['__apiType']>;
  private value: string;
  public __meta__?: Record<string, any> | undefined;

  constructor(value: string, __meta__?: Record<string, any> | undefined) {
    super(value);
    this.value = value;
    this.__meta__ = __meta__;
  }

  override toString(): string & DocumentTypeDecoration<TResult, TVariables> {
    return this.value;
  }
}
export const RefusedFragmentDoc = new TypedDocumentString(
  `
    fragment Refused on QuarantineEntry {
  id
  identifier
  title
  source
  cause
  status
  lastSeenAt
  closedBy {
    author
    reason
    at
  }
  faults {
    message
    line
    column
  }
}
    `,
  { fragmentName: 'Refused' },
) as unknown as TypedDocumentString<RefusedFragment, unknown>;
export const CountedValueFragmentDoc = new TypedDocumentString(
  `
    fragment CountedValue on ReportedValue {
  value
  count
  atLeast
  examples
}
    `,
  { fragmentName: 'CountedValue' },
) as unknown as TypedDocumentString<CountedValueFragment, unknown>;
export const DecisionFragmentDoc = new TypedDocumentString(
  `
    fragment Decision on Ruling {
  id
  identifier
  source
  sourceIdentifier
  kind
  inForce
  madeAt
  reason
  statement
  until
  liftedAt
  liftReason
  author
  liftedBy
  conflict {
    partnerSays
  }
}
    `,
  { fragmentName: 'Decision' },
) as unknown as TypedDocumentString<DecisionFragment, unknown>;
export const RuledFragmentDoc = new TypedDocumentString(
  `
    fragment Ruled on RulingResult {
  public
  warnings
}
    `,
  { fragmentName: 'Ruled' },
) as unknown as TypedDocumentString<RuledFragment, unknown>;
export const KeptRunFragmentDoc = new TypedDocumentString(
  `
    fragment KeptRun on RunDiff {
  run
  kind
  startedAt
  created
  updated
  deleted
  quarantined
  warnings
  undo
}
    `,
  { fragmentName: 'KeptRun' },
) as unknown as TypedDocumentString<KeptRunFragment, unknown>;
export const RunReportFragmentDoc = new TypedDocumentString(
  `
    fragment RunReport on Run {
  id
  kind
  status
  startedAt
  updatedAt
  expected
  error
  warnings
  counts {
    received
    created
    updated
    unchanged
    deleted
    quarantined
    skipped
  }
}
    `,
  { fragmentName: 'RunReport' },
) as unknown as TypedDocumentString<RunReportFragment, unknown>;
export const SourceReportFragmentDoc = new TypedDocumentString(
  `
    fragment SourceReport on SourceStatus {
  name
  label
  homepage
  contact
  health
  reasons
  startError
  draft
  url
  paths
  prefix
  set
  every
  fullEvery
  pausedUntil
  lastSuccessAt
  records
  publicRecords
  hiddenByRulings
  held
  quarantined
  canHarvest
  keptRuns {
    ...KeptRun
  }
  runs {
    ...RunReport
  }
}
    fragment KeptRun on RunDiff {
  run
  kind
  startedAt
  created
  updated
  deleted
  quarantined
  warnings
  undo
}
fragment RunReport on Run {
  id
  kind
  status
  startedAt
  updatedAt
  expected
  error
  warnings
  counts {
    received
    created
    updated
    unchanged
    deleted
    quarantined
    skipped
  }
}`,
  { fragmentName: 'SourceReport' },
) as unknown as TypedDocumentString<SourceReportFragment, unknown>;
export const UnitFragmentDoc = new TypedDocumentString(
  `
    fragment Unit on Record {
  identifier
  title
}
    `,
  { fragmentName: 'Unit' },
) as unknown as TypedDocumentString<UnitFragment, unknown>;
export const RowFragmentDoc = new TypedDocumentString(
  `
    fragment Row on Record {
  ...Unit
  dates {
    value
  }
  archivalUnit {
    level
    unitIds
    containers {
      type
      value
    }
  }
}
    fragment Unit on Record {
  identifier
  title
}`,
  { fragmentName: 'Row' },
) as unknown as TypedDocumentString<RowFragment, unknown>;
export const WordsFragmentDoc = new TypedDocumentString(
  `
    fragment Words on Text {
  value
  language
}
    `,
  { fragmentName: 'Words' },
) as unknown as TypedDocumentString<WordsFragment, unknown>;
export const ActorFragmentDoc = new TypedDocumentString(
  `
    fragment Actor on Agent {
  value
  language
  qualifier
  role
  affiliation
  uri
}
    `,
  { fragmentName: 'Actor' },
) as unknown as TypedDocumentString<ActorFragment, unknown>;
export const ConceptFragmentDoc = new TypedDocumentString(
  `
    fragment Concept on Term {
  value
  language
}
    `,
  { fragmentName: 'Concept' },
) as unknown as TypedDocumentString<ConceptFragment, unknown>;
export const MediumFragmentDoc = new TypedDocumentString(
  `
    fragment Medium on Medium {
  url
  kind
  group
  role
  width
  label
  credit
  mediaType
  rights {
    uri
    label
  }
}
    `,
  { fragmentName: 'Medium' },
) as unknown as TypedDocumentString<MediumFragment, unknown>;
export const PlacedFragmentDoc = new TypedDocumentString(
  `
    fragment Placed on Record {
  ...Unit
  siblings {
    position
  }
}
    fragment Unit on Record {
  identifier
  title
}`,
  { fragmentName: 'Placed' },
) as unknown as TypedDocumentString<PlacedFragment, unknown>;
export const AncestorsFragmentDoc = new TypedDocumentString(
  `
    fragment Ancestors on Record {
  findingAid {
    ...Unit
  }
  siblings {
    position
    totalCount
    previous {
      ...Unit
    }
    next {
      ...Unit
    }
  }
  parent {
    ...Placed
    parent {
      ...Placed
      parent {
        ...Placed
        parent {
          ...Placed
          parent {
            ...Placed
            parent {
              ...Placed
              parent {
                ...Placed
              }
            }
          }
        }
      }
    }
  }
}
    fragment Unit on Record {
  identifier
  title
}
fragment Placed on Record {
  ...Unit
  siblings {
    position
  }
}`,
  { fragmentName: 'Ancestors' },
) as unknown as TypedDocumentString<AncestorsFragment, unknown>;
export const CodedFragmentDoc = new TypedDocumentString(
  `
    fragment Coded on StudyTerm {
  value
  description
  language
}
    `,
  { fragmentName: 'Coded' },
) as unknown as TypedDocumentString<CodedFragment, unknown>;
export const ItemFragmentDoc = new TypedDocumentString(
  `
    fragment Item on StudyItem {
  value
  language
}
    `,
  { fragmentName: 'Item' },
) as unknown as TypedDocumentString<ItemFragment, unknown>;
export const DetailFragmentDoc = new TypedDocumentString(
  `
    fragment Detail on Record {
  dataset {
    version
  }
  archivalUnit {
    level
    unitIds
    containers {
      type
      value
    }
    history {
      ...Words
    }
    arrangement {
      ...Words
    }
    locations {
      ...Words
    }
    accessRestrictions {
      ...Words
    }
  }
  museumObject {
    classifications {
      ...Concept
    }
    materials {
      ...Concept
    }
    inscriptions {
      ...Words
    }
    inventoryNumbers {
      value
    }
    measurements {
      display
      type
      value
      unit
      extent
    }
    events {
      types {
        ...Concept
      }
      actors {
        ...Actor
      }
      dates {
        value
        language
      }
      periods {
        ...Concept
      }
      cultures {
        ...Concept
      }
      places {
        ...Concept
      }
    }
  }
  study {
    universes {
      value
      language
      included
    }
    collectionPeriods {
      value
      language
      description
      event
    }
    analysisUnits {
      ...Coded
    }
    timeMethods {
      ...Coded
    }
    samplingProcedures {
      ...Coded
    }
    collectionModes {
      ...Coded
    }
    researchInstruments {
      ...Coded
    }
    studyGroups {
      name
      language
    }
    grantNumbers {
      value
      agency
      language
    }
    dataAccess {
      ...Item
    }
    citationRequirements {
      ...Item
    }
  }
}
    fragment Coded on StudyTerm {
  value
  description
  language
}
fragment Item on StudyItem {
  value
  language
}
fragment Words on Text {
  value
  language
}
fragment Concept on Term {
  value
  language
}
fragment Actor on Agent {
  value
  language
  qualifier
  role
  affiliation
  uri
}`,
  { fragmentName: 'Detail' },
) as unknown as TypedDocumentString<DetailFragment, unknown>;
export const WholeFragmentDoc = new TypedDocumentString(
  `
    fragment Whole on Record {
  identifier
  deleted
  datestamp
  kind
  sourceName
  source {
    label
    homepage
  }
  sourceIdentifier
  access
  embargoEnd
  withheldMediaCount
  rightsRule
  languages
  year
  resourceType
  dataProvider
  landingPage
  thumbnail
  title
  titles {
    value
    language
    type
  }
  abstracts {
    ...Words
  }
  creators {
    ...Actor
  }
  contributors {
    ...Actor
  }
  dates {
    value
    language
    type
  }
  publishers {
    ...Words
  }
  types {
    ...Words
  }
  forms {
    ...Words
  }
  places {
    ...Words
  }
  subjects {
    ...Concept
  }
  identifiers {
    value
    type
  }
  links {
    url
    label
  }
  relations {
    value
    language
    type
  }
  rights {
    uri
    label
  }
  rightsNotes {
    ...Words
  }
  media {
    ...Medium
  }
  sets {
    spec
    name
  }
  formats {
    prefix
  }
  provenance {
    baseUrl
    identifier
    datestamp
    harvestDate
    altered
  }
  ...Ancestors
  ...Detail
}
    fragment Coded on StudyTerm {
  value
  description
  language
}
fragment Item on StudyItem {
  value
  language
}
fragment Detail on Record {
  dataset {
    version
  }
  archivalUnit {
    level
    unitIds
    containers {
      type
      value
    }
    history {
      ...Words
    }
    arrangement {
      ...Words
    }
    locations {
      ...Words
    }
    accessRestrictions {
      ...Words
    }
  }
  museumObject {
    classifications {
      ...Concept
    }
    materials {
      ...Concept
    }
    inscriptions {
      ...Words
    }
    inventoryNumbers {
      value
    }
    measurements {
      display
      type
      value
      unit
      extent
    }
    events {
      types {
        ...Concept
      }
      actors {
        ...Actor
      }
      dates {
        value
        language
      }
      periods {
        ...Concept
      }
      cultures {
        ...Concept
      }
      places {
        ...Concept
      }
    }
  }
  study {
    universes {
      value
      language
      included
    }
    collectionPeriods {
      value
      language
      description
      event
    }
    analysisUnits {
      ...Coded
    }
    timeMethods {
      ...Coded
    }
    samplingProcedures {
      ...Coded
    }
    collectionModes {
      ...Coded
    }
    researchInstruments {
      ...Coded
    }
    studyGroups {
      name
      language
    }
    grantNumbers {
      value
      agency
      language
    }
    dataAccess {
      ...Item
    }
    citationRequirements {
      ...Item
    }
  }
}
fragment Medium on Medium {
  url
  kind
  group
  role
  width
  label
  credit
  mediaType
  rights {
    uri
    label
  }
}
fragment Words on Text {
  value
  language
}
fragment Concept on Term {
  value
  language
}
fragment Actor on Agent {
  value
  language
  qualifier
  role
  affiliation
  uri
}
fragment Unit on Record {
  identifier
  title
}
fragment Placed on Record {
  ...Unit
  siblings {
    position
  }
}
fragment Ancestors on Record {
  findingAid {
    ...Unit
  }
  siblings {
    position
    totalCount
    previous {
      ...Unit
    }
    next {
      ...Unit
    }
  }
  parent {
    ...Placed
    parent {
      ...Placed
      parent {
        ...Placed
        parent {
          ...Placed
          parent {
            ...Placed
            parent {
              ...Placed
              parent {
                ...Placed
              }
            }
          }
        }
      }
    }
  }
}`,
  { fragmentName: 'Whole' },
) as unknown as TypedDocumentString<WholeFragment, unknown>;
export const CountsFragmentDoc = new TypedDocumentString(
  `
    fragment Counts on FacetCounts {
  totalCount
  values {
    value
    label
    count
  }
}
    `,
  { fragmentName: 'Counts' },
) as unknown as TypedDocumentString<CountsFragment, unknown>;
export const HitFragmentDoc = new TypedDocumentString(
  `
    fragment Hit on RecordEdge {
  snippets @include(if: $snippets) {
    field
    parts {
      text
      highlighted
    }
  }
  node {
    identifier
    kind
    access
    sourceName
    source {
      label
    }
    title(language: $language)
    year
    resourceType
    dataProvider
    landingPage
    thumbnail
    creators {
      value
      qualifier
    }
    abstracts {
      value
      language
    }
    rights {
      label
    }
    archivalUnit {
      level
      unitIds
      containers {
        type
        value
      }
    }
    findingAid {
      title
    }
  }
}
    `,
  { fragmentName: 'Hit' },
) as unknown as TypedDocumentString<HitFragment, unknown>;
export const ChangesDocument = new TypedDocumentString(`
    query Changes($source: String!, $run: Int) {
  admin {
    diff(source: $source, run: $run) {
      ...KeptRun
      reinterpreted
      keptUntil
      undoneAt
      fields {
        field
        changed
        emptied
        examples {
          identifier
          before
          after
        }
      }
      createdExamples {
        identifier
        title
      }
      deletedExamples {
        identifier
        title
      }
    }
    sources(runs: 1) {
      name
      keptRuns {
        ...KeptRun
      }
    }
  }
}
    fragment KeptRun on RunDiff {
  run
  kind
  startedAt
  created
  updated
  deleted
  quarantined
  warnings
  undo
}`) as unknown as TypedDocumentString<ChangesQuery, ChangesQueryVariables>;
export const UndoDocument = new TypedDocumentString(`
    mutation Undo($source: String!, $run: Int!, $reason: String) {
  undo(source: $source, run: $run, reason: $reason) {
    alreadyUndone
    restored
    removed
    warnings
  }
}
    `) as unknown as TypedDocumentString<UndoMutation, UndoMutationVariables>;
export const RekeyDocument = new TypedDocumentString(`
    mutation Rekey($source: String!, $by: String, $map: String, $dryRun: Boolean!, $ifVersion: String, $reason: String) {
  rekeySource(
    source: $source
    by: $by
    map: $map
    dryRun: $dryRun
    ifVersion: $ifVersion
    reason: $reason
  ) {
    version
    pairCount
    pairs {
      from
      to
    }
    refusedCount
    refused {
      from
      candidates
      reason
    }
    rulingsLeft {
      id
      identifier
      sourceIdentifier
      kind
      reason
    }
  }
}
    `) as unknown as TypedDocumentString<RekeyMutation, RekeyMutationVariables>;
export const CanCurateDocument = new TypedDocumentString(`
    query CanCurate {
  admin {
    canCurate
    curator
  }
}
    `) as unknown as TypedDocumentString<CanCurateQuery, CanCurateQueryVariables>;
export const StatementsDocument = new TypedDocumentString(`
    query Statements {
  admin {
    rightsStatements {
      uri
      label
    }
  }
}
    `) as unknown as TypedDocumentString<StatementsQuery, StatementsQueryVariables>;
export const PublishSourceDocument = new TypedDocumentString(`
    mutation PublishSource($source: String!, $reason: String) {
  publishSource(source: $source, reason: $reason) {
    records
    warnings
  }
}
    `) as unknown as TypedDocumentString<PublishSourceMutation, PublishSourceMutationVariables>;
export const LogDocument = new TypedDocumentString(`
    query Log($filter: LogFilter, $after: String) {
  admin {
    curator
    log(filter: $filter, after: $after, first: 25) {
      next
      nodes {
        id
        at
        author
        action
        summary
        reason
        source
        identifier
      }
    }
  }
}
    `) as unknown as TypedDocumentString<LogQuery, LogQueryVariables>;
export const QuarantineGroupsDocument = new TypedDocumentString(`
    query QuarantineGroups {
  admin {
    quarantineGroups {
      source
      cause
      count
    }
    discarded: quarantineGroups(filter: {status: DISCARDED}) {
      count
    }
    corrected: quarantineGroups(filter: {status: RESOLVED}) {
      count
    }
  }
}
    `) as unknown as TypedDocumentString<QuarantineGroupsQuery, QuarantineGroupsQueryVariables>;
export const QuarantineGroupDocument = new TypedDocumentString(`
    query QuarantineGroup($group: QuarantineFilter!, $filter: QuarantineFilter!, $isPinned: Boolean!, $after: String) {
  admin {
    quarantineRevision
    latest: quarantineGroups(filter: $group) @include(if: $isPinned) {
      count
    }
    quarantineGroups(filter: $filter) {
      cause
      count
    }
    quarantine(filter: $filter, after: $after, first: 25) {
      next
      nodes {
        ...Refused
      }
    }
  }
}
    fragment Refused on QuarantineEntry {
  id
  identifier
  title
  source
  cause
  status
  lastSeenAt
  closedBy {
    author
    reason
    at
  }
  faults {
    message
    line
    column
  }
}`) as unknown as TypedDocumentString<QuarantineGroupQuery, QuarantineGroupQueryVariables>;
export const QuarantineEntryDocument = new TypedDocumentString(`
    query QuarantineEntry($id: ID!) {
  admin {
    quarantineEntry(id: $id) {
      ...Refused
      revision
      place
      firstSeenAt
      raw
      rawIsCut
      correction
    }
  }
}
    fragment Refused on QuarantineEntry {
  id
  identifier
  title
  source
  cause
  status
  lastSeenAt
  closedBy {
    author
    reason
    at
  }
  faults {
    message
    line
    column
  }
}`) as unknown as TypedDocumentString<QuarantineEntryQuery, QuarantineEntryQueryVariables>;
export const ResolveDocument = new TypedDocumentString(`
    mutation Resolve($filter: QuarantineFilter!, $rights: String, $xml: String, $reason: String) {
  resolveQuarantine(filter: $filter, rights: $rights, xml: $xml, reason: $reason) {
    received
    quarantined
    skipped
    hidden
    error
    warnings
  }
}
    `) as unknown as TypedDocumentString<ResolveMutation, ResolveMutationVariables>;
export const DiscardDocument = new TypedDocumentString(`
    mutation Discard($filter: QuarantineFilter!, $reason: String) {
  discardQuarantine(filter: $filter, reason: $reason)
}
    `) as unknown as TypedDocumentString<DiscardMutation, DiscardMutationVariables>;
export const ReopenDocument = new TypedDocumentString(`
    mutation Reopen($filter: QuarantineFilter!, $reason: String) {
  reopenQuarantine(filter: $filter, reason: $reason)
}
    `) as unknown as TypedDocumentString<ReopenMutation, ReopenMutationVariables>;
export const QualityReportDocument = new TypedDocumentString(`
    query QualityReport($source: String!) {
  admin {
    report(source: $source) {
      records
      quarantined
      html
      fields {
        name
        count
        top {
          ...CountedValue
        }
        inDoubt {
          count
          top {
            ...CountedValue
          }
        }
      }
      suggestions {
        problem
        advice
        yaml
      }
    }
  }
}
    fragment CountedValue on ReportedValue {
  value
  count
  atLeast
  examples
}`) as unknown as TypedDocumentString<QualityReportQuery, QualityReportQueryVariables>;
export const PortalReportDocument = new TypedDocumentString(`
    query PortalReport($source: String!, $portal: Portal!) {
  admin {
    portalReport(source: $source, portal: $portal) {
      portalLabel
      records
      accepted
      html
      reasons {
        rule
        message
        mend
        count
        examples
      }
      tiers {
        tier
        count
      }
      tierMeasures {
        measure
        mend
        tiers {
          tier
          count
        }
      }
    }
  }
}
    `) as unknown as TypedDocumentString<PortalReportQuery, PortalReportQueryVariables>;
export const RulingsDocument = new TypedDocumentString(`
    query Rulings($filter: RulingFilter, $after: String) {
  admin {
    rulings(filter: $filter, after: $after, first: 25) {
      next
      nodes {
        ...Decision
      }
    }
  }
}
    fragment Decision on Ruling {
  id
  identifier
  source
  sourceIdentifier
  kind
  inForce
  madeAt
  reason
  statement
  until
  liftedAt
  liftReason
  author
  liftedBy
  conflict {
    partnerSays
  }
}`) as unknown as TypedDocumentString<RulingsQuery, RulingsQueryVariables>;
export const StoryDocument = new TypedDocumentString(`
    query Story($id: ID!, $source: String) {
  admin {
    explain(identifier: $id, source: $source) {
      identifier
      title
      state
      version
      story
      deliveries {
        source
        sourceIdentifier
        wins
        corrected
        run {
          startedAt
        }
      }
      quarantine {
        ...Refused
      }
      rulings {
        ...Decision
      }
      inheritedRulings {
        ...Decision
      }
    }
  }
}
    fragment Refused on QuarantineEntry {
  id
  identifier
  title
  source
  cause
  status
  lastSeenAt
  closedBy {
    author
    reason
    at
  }
  faults {
    message
    line
    column
  }
}
fragment Decision on Ruling {
  id
  identifier
  source
  sourceIdentifier
  kind
  inForce
  madeAt
  reason
  statement
  until
  liftedAt
  liftReason
  author
  liftedBy
  conflict {
    partnerSays
  }
}`) as unknown as TypedDocumentString<StoryQuery, StoryQueryVariables>;
export const TakedownDocument = new TypedDocumentString(`
    mutation Takedown($id: ID!, $source: String, $mediaOnly: Boolean!, $reason: String) {
  ruled: takedown(
    identifier: $id
    source: $source
    mediaOnly: $mediaOnly
    reason: $reason
  ) {
    ...Ruled
  }
}
    fragment Ruled on RulingResult {
  public
  warnings
}`) as unknown as TypedDocumentString<TakedownMutation, TakedownMutationVariables>;
export const EmbargoDocument = new TypedDocumentString(`
    mutation Embargo($id: ID!, $source: String, $until: String!, $reason: String) {
  ruled: embargo(identifier: $id, source: $source, until: $until, reason: $reason) {
    ...Ruled
  }
}
    fragment Ruled on RulingResult {
  public
  warnings
}`) as unknown as TypedDocumentString<EmbargoMutation, EmbargoMutationVariables>;
export const SetRightsDocument = new TypedDocumentString(`
    mutation SetRights($id: ID!, $source: String, $statement: String!, $version: String!, $reason: String) {
  ruled: setRights(
    identifier: $id
    source: $source
    statement: $statement
    ifVersion: $version
    reason: $reason
  ) {
    ...Ruled
  }
}
    fragment Ruled on RulingResult {
  public
  warnings
}`) as unknown as TypedDocumentString<SetRightsMutation, SetRightsMutationVariables>;
export const LiftDocument = new TypedDocumentString(`
    mutation Lift($id: ID!, $ruling: Int!, $reason: String) {
  ruled: lift(identifier: $id, ruling: $ruling, reason: $reason) {
    ...Ruled
  }
}
    fragment Ruled on RulingResult {
  public
  warnings
}`) as unknown as TypedDocumentString<LiftMutation, LiftMutationVariables>;
export const SourcesDocument = new TypedDocumentString(`
    query Sources {
  admin {
    configurationError
    sources(runs: 10) {
      ...SourceReport
    }
  }
}
    fragment KeptRun on RunDiff {
  run
  kind
  startedAt
  created
  updated
  deleted
  quarantined
  warnings
  undo
}
fragment RunReport on Run {
  id
  kind
  status
  startedAt
  updatedAt
  expected
  error
  warnings
  counts {
    received
    created
    updated
    unchanged
    deleted
    quarantined
    skipped
  }
}
fragment SourceReport on SourceStatus {
  name
  label
  homepage
  contact
  health
  reasons
  startError
  draft
  url
  paths
  prefix
  set
  every
  fullEvery
  pausedUntil
  lastSuccessAt
  records
  publicRecords
  hiddenByRulings
  held
  quarantined
  canHarvest
  keptRuns {
    ...KeptRun
  }
  runs {
    ...RunReport
  }
}`) as unknown as TypedDocumentString<SourcesQuery, SourcesQueryVariables>;
export const HarvestNowDocument = new TypedDocumentString(`
    mutation HarvestNow($source: String!, $full: Boolean!) {
  harvestNow(source: $source, full: $full)
}
    `) as unknown as TypedDocumentString<HarvestNowMutation, HarvestNowMutationVariables>;
export const HeldDeletionsDocument = new TypedDocumentString(`
    query HeldDeletions($source: String!, $after: String) {
  admin {
    heldDeletions(source: $source, after: $after, first: 50) {
      count
      version
      next
      records {
        identifier
        sourceIdentifier
        title
      }
    }
  }
}
    `) as unknown as TypedDocumentString<HeldDeletionsQuery, HeldDeletionsQueryVariables>;
export const AcceptDeletionsDocument = new TypedDocumentString(`
    mutation AcceptDeletions($source: String!, $version: String!, $reason: String) {
  acceptDeletions(source: $source, ifVersion: $version, reason: $reason)
}
    `) as unknown as TypedDocumentString<AcceptDeletionsMutation, AcceptDeletionsMutationVariables>;
export const SiteDocument = new TypedDocumentString(`
    query Site {
  repository {
    name: displayName
    baseUrl
    adminEmails
  }
  searchAbilities {
    text
    facets
    sorting
    snippets
    prefixes
  }
}
    `) as unknown as TypedDocumentString<SiteQuery, SiteQueryVariables>;
export const OverviewDocument = new TypedDocumentString(`
    query Overview($facets: Boolean!) {
  sources {
    name
    label
    recordCount
  }
  formats {
    prefix
  }
  records(first: 0) {
    totalCount
    ... @include(if: $facets) {
      source: facet(by: SOURCE, first: 6) {
        ...Counts
      }
      descriptionLanguage: facet(by: DESCRIPTION_LANGUAGE, first: 6) {
        ...Counts
      }
      rights: facet(by: RIGHTS, first: 6) {
        ...Counts
      }
      access: facet(by: ACCESS) {
        ...Counts
      }
    }
  }
  years: counts(by: [YEAR], limit: 10000) @include(if: $facets) {
    groups {
      count
      keys {
        value
      }
    }
  }
}
    fragment Counts on FacetCounts {
  totalCount
  values {
    value
    label
    count
  }
}`) as unknown as TypedDocumentString<OverviewQuery, OverviewQueryVariables>;
export const RecordDocument = new TypedDocumentString(`
    query Record($id: ID!) {
  record(identifier: $id) {
    ...Whole
  }
}
    fragment Coded on StudyTerm {
  value
  description
  language
}
fragment Item on StudyItem {
  value
  language
}
fragment Detail on Record {
  dataset {
    version
  }
  archivalUnit {
    level
    unitIds
    containers {
      type
      value
    }
    history {
      ...Words
    }
    arrangement {
      ...Words
    }
    locations {
      ...Words
    }
    accessRestrictions {
      ...Words
    }
  }
  museumObject {
    classifications {
      ...Concept
    }
    materials {
      ...Concept
    }
    inscriptions {
      ...Words
    }
    inventoryNumbers {
      value
    }
    measurements {
      display
      type
      value
      unit
      extent
    }
    events {
      types {
        ...Concept
      }
      actors {
        ...Actor
      }
      dates {
        value
        language
      }
      periods {
        ...Concept
      }
      cultures {
        ...Concept
      }
      places {
        ...Concept
      }
    }
  }
  study {
    universes {
      value
      language
      included
    }
    collectionPeriods {
      value
      language
      description
      event
    }
    analysisUnits {
      ...Coded
    }
    timeMethods {
      ...Coded
    }
    samplingProcedures {
      ...Coded
    }
    collectionModes {
      ...Coded
    }
    researchInstruments {
      ...Coded
    }
    studyGroups {
      name
      language
    }
    grantNumbers {
      value
      agency
      language
    }
    dataAccess {
      ...Item
    }
    citationRequirements {
      ...Item
    }
  }
}
fragment Medium on Medium {
  url
  kind
  group
  role
  width
  label
  credit
  mediaType
  rights {
    uri
    label
  }
}
fragment Words on Text {
  value
  language
}
fragment Concept on Term {
  value
  language
}
fragment Actor on Agent {
  value
  language
  qualifier
  role
  affiliation
  uri
}
fragment Unit on Record {
  identifier
  title
}
fragment Placed on Record {
  ...Unit
  siblings {
    position
  }
}
fragment Ancestors on Record {
  findingAid {
    ...Unit
  }
  siblings {
    position
    totalCount
    previous {
      ...Unit
    }
    next {
      ...Unit
    }
  }
  parent {
    ...Placed
    parent {
      ...Placed
      parent {
        ...Placed
        parent {
          ...Placed
          parent {
            ...Placed
            parent {
              ...Placed
              parent {
                ...Placed
              }
            }
          }
        }
      }
    }
  }
}
fragment Whole on Record {
  identifier
  deleted
  datestamp
  kind
  sourceName
  source {
    label
    homepage
  }
  sourceIdentifier
  access
  embargoEnd
  withheldMediaCount
  rightsRule
  languages
  year
  resourceType
  dataProvider
  landingPage
  thumbnail
  title
  titles {
    value
    language
    type
  }
  abstracts {
    ...Words
  }
  creators {
    ...Actor
  }
  contributors {
    ...Actor
  }
  dates {
    value
    language
    type
  }
  publishers {
    ...Words
  }
  types {
    ...Words
  }
  forms {
    ...Words
  }
  places {
    ...Words
  }
  subjects {
    ...Concept
  }
  identifiers {
    value
    type
  }
  links {
    url
    label
  }
  relations {
    value
    language
    type
  }
  rights {
    uri
    label
  }
  rightsNotes {
    ...Words
  }
  media {
    ...Medium
  }
  sets {
    spec
    name
  }
  formats {
    prefix
  }
  provenance {
    baseUrl
    identifier
    datestamp
    harvestDate
    altered
  }
  ...Ancestors
  ...Detail
}`) as unknown as TypedDocumentString<RecordQuery, RecordQueryVariables>;
export const ComponentsDocument = new TypedDocumentString(`
    query Components($id: ID!, $skip: Int!, $first: Int!) {
  record(identifier: $id) {
    children(first: $first, skip: $skip) {
      totalCount
      nodes {
        siblings {
          position
        }
        ...Row
      }
    }
  }
}
    fragment Unit on Record {
  identifier
  title
}
fragment Row on Record {
  ...Unit
  dates {
    value
  }
  archivalUnit {
    level
    unitIds
    containers {
      type
      value
    }
  }
}`) as unknown as TypedDocumentString<ComponentsQuery, ComponentsQueryVariables>;
export const UnitTitleDocument = new TypedDocumentString(`
    query UnitTitle($id: ID!) {
  record(identifier: $id) {
    ...Unit
  }
}
    fragment Unit on Record {
  identifier
  title
}`) as unknown as TypedDocumentString<UnitTitleQuery, UnitTitleQueryVariables>;
export const XmlDocument = new TypedDocumentString(`
    query Xml($id: ID!, $prefix: String!) {
  record(identifier: $id) {
    metadata(prefix: $prefix)
  }
}
    `) as unknown as TypedDocumentString<XmlQuery, XmlQueryVariables>;
export const SearchDocument = new TypedDocumentString(`
    query Search($filter: RecordFilter, $sort: RecordSort, $after: String, $snippets: Boolean!, $language: String) {
  records(first: 20, filter: $filter, sort: $sort, after: $after) {
    totalCount
    suggestion
    pageInfo {
      hasNextPage
      endCursor
    }
    edges {
      ...Hit
    }
  }
}
    fragment Hit on RecordEdge {
  snippets @include(if: $snippets) {
    field
    parts {
      text
      highlighted
    }
  }
  node {
    identifier
    kind
    access
    sourceName
    source {
      label
    }
    title(language: $language)
    year
    resourceType
    dataProvider
    landingPage
    thumbnail
    creators {
      value
      qualifier
    }
    abstracts {
      value
      language
    }
    rights {
      label
    }
    archivalUnit {
      level
      unitIds
      containers {
        type
        value
      }
    }
    findingAid {
      title
    }
  }
}`) as unknown as TypedDocumentString<SearchQuery, SearchQueryVariables>;
export const FacetsDocument = new TypedDocumentString(`
    query Facets($filter: RecordFilter) {
  records(first: 0, filter: $filter) {
    source: facet(by: SOURCE, first: 6) {
      ...Counts
    }
    kind: facet(by: KIND, first: 6) {
      ...Counts
    }
    type: facet(by: TYPE, first: 6) {
      ...Counts
    }
    place: facet(by: PLACE, first: 6) {
      ...Counts
    }
    access: facet(by: ACCESS, first: 6) {
      ...Counts
    }
    rights: facet(by: RIGHTS, first: 6) {
      ...Counts
    }
    subject: facet(by: SUBJECT, first: 6) {
      ...Counts
    }
    creator: facet(by: CREATOR, first: 6) {
      ...Counts
    }
    publisher: facet(by: PUBLISHER, first: 6) {
      ...Counts
    }
    language: facet(by: LANGUAGE, first: 6) {
      ...Counts
    }
    descriptionLanguage: facet(by: DESCRIPTION_LANGUAGE, first: 6) {
      ...Counts
    }
  }
}
    fragment Counts on FacetCounts {
  totalCount
  values {
    value
    label
    count
  }
}`) as unknown as TypedDocumentString<FacetsQuery, FacetsQueryVariables>;
export const OneFacetDocument = new TypedDocumentString(`
    query OneFacet($filter: RecordFilter, $by: Facet!, $first: Int!) {
  records(first: 0, filter: $filter) {
    facet(by: $by, first: $first) {
      ...Counts
    }
  }
}
    fragment Counts on FacetCounts {
  totalCount
  values {
    value
    label
    count
  }
}`) as unknown as TypedDocumentString<OneFacetQuery, OneFacetQueryVariables>;
export const OneValueDocument = new TypedDocumentString(`
    query OneValue($filter: RecordFilter, $by: Facet!) {
  records(first: 0, filter: $filter) {
    totalCount
    facet(by: $by, first: 30) {
      ...Counts
    }
  }
}
    fragment Counts on FacetCounts {
  totalCount
  values {
    value
    label
    count
  }
}`) as unknown as TypedDocumentString<OneValueQuery, OneValueQueryVariables>;
export const ChoicesDocument = new TypedDocumentString(`
    query Choices {
  sets {
    spec
    name
  }
  sources {
    name
    label
  }
}
    `) as unknown as TypedDocumentString<ChoicesQuery, ChoicesQueryVariables>;
