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
  'harvestRetryWait',
] as const;
