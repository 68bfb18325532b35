/** The options of every command that makes a run. */
export const RUN_OPTIONS = [
  'store',
  'dryRun',
  'json',
  'defaultRights',
  'requireRights',
  'defaultLanguage',
  'recogniseDois',
] as const;

export type RunOptionKey = (typeof RUN_OPTIONS)[number];

/** The options of every command that asks a partner. */
export const PARTNER_OPTIONS = [
  'oaiPmhAdminEmail',
  'harvestTimeout',
  'harvestRetries',
  'harvestMaxPages',
  'harvestRetryWait',
] as const;

export const IMPORT_OPTIONS = [
  'source',
  'baseUrl',
  'full',
  'acceptDeletions',
  'acceptUndone',
  'draft',
  'workers',
  ...RUN_OPTIONS,
] as const;

export type ImportOption = (typeof IMPORT_OPTIONS)[number];

export const HARVEST_OPTIONS = [
  'source',
  'prefix',
  'set',
  'from',
  'until',
  'full',
  'acceptDeletions',
  'acceptUndone',
  'draft',
  'workers',
  'allowDuplicates',
  ...RUN_OPTIONS,
  ...PARTNER_OPTIONS,
] as const;

export type HarvestOption = (typeof HARVEST_OPTIONS)[number];

export const PREVIEW_OPTIONS = [
  'limit',
  'source',
  'prefix',
  'set',
  'store',
  'json',
  'defaultRights',
  'requireRights',
  'defaultLanguage',
  'recogniseDois',
  ...PARTNER_OPTIONS,
] as const;

export type PreviewOption = (typeof PREVIEW_OPTIONS)[number];

export const COPY_OPTIONS = [
  'store',
  'oaiSetSourcesPath',
  'documentStoreClientConnectTimeout',
  'documentStoreClientRequestTimeout',
  'json',
] as const;

export type CopyOption = (typeof COPY_OPTIONS)[number];
