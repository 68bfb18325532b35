import { COMMAND_LINE } from '../model/log.js';
import { CAUSES, STATUSES } from '../model/quarantine.js';
import { PORTALS } from '../model/report.js';
import { DEFAULT_NAME } from '../model/repository.js';
import { EXPORT_ONLY_OPTIONS } from './export-options.js';
import { fixedHeader, forwardedHeader, origin, subgraph } from './graphql-values.js';
import * as value from './values.js';

export interface Option<T = unknown> {
  type: value.ValueType<T>;
  help: string;
  default?: T;
  /** May be repeated. The result is a list, empty when nothing is given. */
  list?: true;
  /** Other spellings of the flag, without dashes. */
  aliases?: readonly string[];
  short?: string;
  /**
   * One of the repo handler's own options, whose flag may be abbreviated. Its variable there is
   * `CDCAGG_` and this name, or the flag in upper snake case if this is `true`.
   */
  handler?: string | true;
  /** Where it can be given, if not as a flag, as a variable and in a file. */
  only?: readonly ('flag' | 'variable')[];
  /** A source remembers it, so it has a `--no-` form. That gives `false`, or the empty text. */
  remembered?: true;
  /** Never shown. */
  secret?: true;
}

const FLAG = ['flag'] as const;
const flagSwitch = { type: value.toggle, default: false, only: FLAG } as const;
const listSize = { type: value.integer(1, 100_000), default: 500 };

/**
 * Every option of every command. The key gives the flag and the key in files (`dryRun` is
 * `--dry-run`), and the `SHEAF_` variable.
 */
export const OPTIONS = {
  config: {
    type: value.path,
    short: 'c',
    handler: true,
    only: ['flag', 'variable'],
    help: 'A YAML file to read in place of ./sheaf.yaml, or a config file of the CESSDA repo handler',
  },
  printConfiguration: {
    ...flagSwitch,
    handler: true,
    help: 'Print the settings and where each came from, then stop',
  },
  loglevel: {
    type: value.logLevel,
    default: 'info',
    handler: true,
    help: 'The lowest level to log: debug, info, warning, error, critical or silent',
  },
  store: {
    type: value.location,
    default: 'sheaf.db',
    help: 'The store: a SQLite file or a mongodb:// URL',
  },

  port: {
    type: value.integer(0, 65_535),
    default: 6003,
    handler: 'OAIPMH_PORT',
    help: 'The port to listen on; 0 takes a free one',
  },
  host: {
    type: value.matching('address', /^[^\s/]+$/, 'a host name or an IP address'),
    help: 'The address to listen on: 127.0.0.1, or all interfaces once --oai-pmh-base-url is given',
  },
  apiVersion: {
    type: value.matching('version', /^[\w.~-]+(\/[\w.~-]+)*$/, 'a path segment such as v0'),
    default: 'v0',
    handler: 'OAIPMH_API_VERSION',
    help: 'The first segment of the OAI-PMH route',
  },
  adminToken: {
    type: value.text('token'),
    only: ['variable'],
    secret: true,
    help: 'A bearer token for private GraphQL fields, beside those of "sheaf token"',
  },
  metricsToken: {
    type: value.text('token'),
    only: ['variable'],
    secret: true,
    help: 'The bearer token for /metrics, which is open without one',
  },
  documentStoreUrl: {
    type: value.httpUrl,
    handler: 'DS_URL',
    help: 'Read this CESSDA DocStore in place of --store; the URL includes the version segment',
  },
  documentStoreClientMaxClients: {
    type: value.integer(1, 10_000),
    default: 10,
    handler: 'DOCSTORE_CLIENT_MAX_CLIENTS',
    help: 'The most requests to the DocStore at one time',
  },
  documentStoreClientConnectTimeout: {
    type: value.seconds,
    default: 3,
    handler: 'DOCSTORE_CLIENT_CONNECT_TIMEOUT',
    help: 'How long to wait for a connection to the DocStore',
  },
  documentStoreClientRequestTimeout: {
    type: value.seconds,
    default: 120,
    handler: 'DOCSTORE_CLIENT_REQUEST_TIMEOUT',
    help: 'How long to wait for a whole reply of the DocStore',
  },
  oaiPmhBaseUrl: {
    type: value.publicUrl,
    handler: 'OPRH_OP_BASE_URL',
    help: 'The public address of the OAI-PMH endpoint; without it, the address that Sheaf listens on',
  },
  oaiPmhAdminEmail: {
    type: value.matching('address', /^[^@]+@.+$/, 'an e-mail address'),
    list: true,
    handler: 'OPRH_OP_EMAIL_ADMIN',
    help: "An administrator's address, for Identify. Partners get the first in the From header",
  },
  oaiPmhRepoName: {
    type: value.text('name'),
    default: DEFAULT_NAME,
    handler: 'OPRH_OP_REPO_NAME',
    help: "The repository's name, for Identify",
  },
  oaiPmhNamespaceIdentifier: {
    type: value.matching('domain', /^[\w.-]+$/, 'a domain name such as archive.example.org'),
    handler: 'OPRH_OP_NAMESPACE_ID',
    help: 'Serve identifiers as oai:DOMAIN:ID. Recommended for a new site; never change it later',
  },
  oaiPmhDeletedRecords: {
    type: value.choice(['no', 'transient', 'persistent']),
    default: 'transient',
    handler: 'OPRH_OP_DELETED_RECORDS',
    help: 'What Identify promises about deleted records; "no" hides them from harvesters',
  },
  oaiPmhListSizeOaiDc: {
    ...listSize,
    handler: 'OPRH_OP_LIST_SIZE_OAI_DC',
    help: 'Records on a page of oai_dc',
  },
  oaiPmhListSizeOaiDdi25: {
    ...listSize,
    handler: 'OPRH_OP_LIST_SIZE_OAI_DDI25',
    help: 'Records on a page of oai_ddi25',
  },
  oaiPmhListSizeOaiDatacite: {
    ...listSize,
    handler: 'OPRH_OP_LIST_SIZE_OAI_DATACITE',
    help: 'Records on a page of oai_datacite',
  },
  oaiPmhListSizeOther: { ...listSize, help: 'Records on a page of any other format' },
  oaiSetSourcesPath: {
    type: value.path,
    aliases: ['oai-set-source-path'],
    handler: 'OPRH_OS_SOURCES_PATH',
    help: 'The YAML file that defines the source sets',
  },
  oaiSetConfigurablePath: {
    type: value.path,
    handler: 'OPRH_OS_CONFIGURABLE_PATH',
    help: 'The YAML file that defines a set of your own',
  },
  oaiPmhStylesheetUrl: {
    type: value.text('url'),
    default: '/v0/oai/static/oai2.xsl',
    handler: 'OPRH_OP_STYLESHEET_URL',
    help: 'The stylesheet that responses name. Sheaf serves its own at a value that starts with "/"; an empty value turns it off',
  },
  oaiPmhRespondWithRequestedUrl: {
    type: value.toggle,
    default: false,
    handler: 'OPRH_OP_RESPOND_WITH_REQ_URL',
    help: 'Show the URL that was called, not the base URL, in the request element',
  },
  oaiPmhProtocolVersion: {
    type: { ...value.choice(['2.0'], { '2': '2.0' }), schema: { enum: ['2.0', 2] } },
    default: '2.0',
    handler: 'OPRH_OP_PROTO_VERSION',
    help: 'The protocol version, for Identify',
  },
  serverProcessCount: {
    type: value.integer(-1, 10_000),
    default: 0,
    handler: true,
    help: 'Ignored, and accepted only because the CESSDA repo handler has it; Sheaf serves from one process',
  },
  templateFolder: {
    type: value.path,
    list: true,
    handler: 'OPRH_TEMPLATES',
    help: 'Ignored with a warning, and accepted only because the CESSDA repo handler has it',
  },

  subgraph: {
    type: subgraph,
    list: true,
    help: 'A Federation subgraph to join into /graphql. In sheaf.yaml, "subgraphs" maps names to URLs',
  },
  subgraphForwardHeader: {
    type: forwardedHeader,
    list: true,
    help: 'A request header to pass on to every subgraph, or to the named one',
  },
  subgraphHeader: {
    type: fixedHeader,
    list: true,
    secret: true,
    help: 'A header that the named subgraph is always sent. Write a secret as ${VARIABLE}',
  },
  subgraphMaskErrors: {
    type: value.toggle,
    default: false,
    help: "Log the messages of the subgraphs' errors, and give clients only their codes",
  },
  subgraphRefuseUnenforced: {
    type: value.toggle,
    default: false,
    help: 'Leave out a subgraph that has @authenticated, @requiresScopes or @policy, which Sheaf does not enforce',
  },
  subgraphSchemaFile: {
    type: value.path,
    help: "Where to save the subgraphs' last good schemas. By default beside a SQLite store, else in ./sheaf.subgraphs.json",
  },
  subgraphTimeout: {
    type: value.seconds,
    default: 10,
    help: 'How long to wait for an answer of a subgraph',
  },
  subgraphPollInterval: {
    type: value.seconds,
    default: 5,
    help: "How often to read the subgraphs' schemas again",
  },
  rateLimit: {
    type: value.integer(0, 1_000_000_000),
    default: 0,
    help: 'The most GraphQL requests that one client may make in a minute; 0 sets no limit',
  },
  trustedProxies: {
    type: value.integer(0, 20),
    default: 0,
    help: 'How many of your proxies append to X-Forwarded-For. The rate limit then reads the client from that header',
  },
  corsOrigin: {
    type: origin,
    list: true,
    help: 'An origin whose pages may query GraphQL; without any, all may',
  },

  source: {
    type: value.sourceName,
    only: FLAG,
    help: "The source's name. A source holds the records of one partner",
  },
  limit: { type: value.integer(1, 1000), default: 3, only: FLAG, help: 'How many records to show' },
  baseUrl: {
    type: value.publicUrl,
    only: FLAG,
    help: "The partner's OAI-PMH base URL, to record as the provenance of files that name none",
  },
  prefix: { type: value.prefix, only: FLAG, help: 'The metadata format to ask for' },
  set: { type: value.setSpec, only: FLAG, help: 'Only the records of this set' },
  from: { type: value.date, only: FLAG, help: 'Only records changed on or after this date' },
  until: {
    type: value.date,
    only: FLAG,
    help: 'Only records changed on or before this date. For an embargo, when it ends',
  },
  full: {
    ...flagSwitch,
    help: "Read the partner's whole collection, and delete what it no longer has",
  },
  acceptDeletions: {
    ...flagSwitch,
    help: 'Carry out the deletions even if they are so many that they would be held for review',
  },
  acceptUndone: {
    ...flagSwitch,
    help: 'Accept the changes that "sheaf undo" took back, if the partner sends them again',
  },
  workers: {
    type: value.integer(0, 16),
    help: 'How many worker threads help to import files. By default none below 40 MB, else one fewer than the cores, up to 2',
  },
  allowDuplicates: {
    ...flagSwitch,
    help: "Go on with a first harvest whose identifiers and titles match another source's",
  },
  harvestTimeout: {
    type: value.seconds,
    default: 30,
    help: 'How long to wait for a silent partner. Sheaf then tries once more, and waits twice as long',
  },
  harvestRetries: {
    type: value.integer(0, 20),
    default: 4,
    help: 'How many times to retry a failed request to a partner',
  },
  harvestMaxPages: {
    type: value.integer(1, 100_000_000),
    default: 100_000,
    help: 'The most pages that one run asks of a JSON API. The next run goes on from there',
  },
  harvestRetryWait: {
    type: value.seconds,
    default: 1,
    help: 'The wait before the first retry. It doubles each time',
  },
  dryRun: {
    ...flagSwitch,
    aliases: ['no-commit'],
    help: 'Report what would happen, and write nothing',
  },
  draft: {
    ...flagSwitch,
    help: 'Make a new source a draft, which is not public until "sheaf source publish"',
  },
  for: { type: value.choice(PORTALS), only: FLAG, help: 'Report what this portal would refuse' },
  html: {
    ...flagSwitch,
    help: 'Print the report as one self-contained HTML page on standard output',
  },
  json: { ...flagSwitch, help: 'Print the result as JSON on standard output' },
  defaultRights: {
    type: value.statement,
    only: FLAG,
    remembered: true,
    help: 'The statement for records that have no recognised one. The source remembers it',
  },
  requireRights: {
    type: value.toggle,
    only: FLAG,
    remembered: true,
    help: 'Quarantine records that have no recognised statement. The source remembers it',
  },
  defaultLanguage: {
    type: value.language,
    only: FLAG,
    remembered: true,
    help: 'The language of text that names none. The source remembers it',
  },
  recogniseDois: {
    type: value.toggle,
    only: FLAG,
    remembered: true,
    help: "Recognise a study's DOI by its value, whatever its agency. The source remembers it",
  },

  reason: { type: value.text('text'), only: FLAG, help: 'Why you are doing this, for "sheaf log"' },
  run: {
    type: value.integer(1, 2 ** 31 - 1),
    only: FLAG,
    help: 'The number of an earlier run. "sheaf diff" lists those that are kept',
  },
  by: {
    type: value.text('field'),
    only: FLAG,
    help: 'Pair old and new records by this field, such as identifiers',
  },
  map: {
    type: value.text('file'),
    only: FLAG,
    help: 'Pair old and new records by this table of their identifiers',
  },
  author: {
    type: value.text('name'),
    default: COMMAND_LINE,
    only: ['flag', 'variable'],
    help: 'Your name, for "sheaf log"',
  },
  mediaOnly: { ...flagSwitch, help: "Only the record's media, and not its description" },
  takedown: { ...flagSwitch, help: 'Lift the takedown' },
  embargo: { ...flagSwitch, help: 'Lift the embargo' },
  rights: { ...flagSwitch, help: 'Lift the rights ruling' },
  ruling: {
    type: value.integer(1, 2 ** 31 - 1),
    only: FLAG,
    help: 'Lift the ruling with this number in "sheaf rulings", and fail if it has ended',
  },
  ifVersion: {
    type: value.text('version'),
    only: FLAG,
    help: 'Fail if the version is no longer this one, which "sheaf explain" or "sheaf deletions list" showed',
  },
  inForce: { ...flagSwitch, help: 'Only rulings that are neither lifted nor ended' },
  conflicts: { ...flagSwitch, help: 'Only rights rulings that the partner has since contradicted' },
  cause: {
    type: { ...value.choice(CAUSES), placeholder: 'cause' },
    only: FLAG,
    help: `Only quarantine entries with this cause: ${CAUSES.join(', ')}`,
  },
  match: {
    type: value.text('text'),
    only: FLAG,
    help: "Only quarantine entries with this text in a fault's message",
  },
  status: {
    type: value.choice(STATUSES),
    default: 'open',
    only: FLAG,
    help: 'Only quarantine entries with this status',
  },
  revision: {
    type: value.integer(0, 2 ** 31 - 1),
    only: FLAG,
    help: 'Only quarantine entries unchanged since this revision, which "sheaf quarantine list" shows',
  },
  raw: { ...flagSwitch, help: 'Print the raw record alone, to save and correct it' },
  statement: {
    type: value.statement,
    only: FLAG,
    help: 'The rights statement to give these records. It becomes a ruling on each',
  },
  xml: { type: value.path, only: FLAG, help: 'A file with the corrected record, or with several' },

  ...EXPORT_ONLY_OPTIONS,
} as const satisfies Record<string, Option>;

export type OptionKey = keyof typeof OPTIONS;

type ValueOf<Row> = Row extends { type: value.ValueType<infer T> }
  ? Row extends { list: true }
    ? T[]
    : Row extends { default: unknown }
      ? T
      : T | undefined
  : never;

export type Options = { [Key in OptionKey]: ValueOf<(typeof OPTIONS)[Key]> };
