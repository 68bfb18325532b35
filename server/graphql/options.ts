import type { CurationSettings } from '../admin/job.js';

/** The names are those of the table of options, which has the defaults. */
export interface GraphqlOptions {
  /** Never forwarded to a subgraph. */
  adminToken?: string;
  /** What the private fields work on. Absent in front of a DocStore. */
  curation?: CurationSettings;
  /** The remote subgraphs that `/graphql` composes with ours. */
  subgraph?: readonly { name: string; url: string }[];
  /** Request headers to pass on: to one subgraph, or without a name to all. */
  subgraphForwardHeader?: readonly { subgraph?: string; header: string }[];
  /** Headers that one subgraph is always sent. A value may hold `${VARIABLE}`. */
  subgraphHeader?: readonly { subgraph: string; header: string; value: string }[];
  /** Where the subgraphs' last good schemas are kept. Default: nowhere. */
  subgraphSchemaFile?: string;
  /** Replaces the messages of the subgraphs' errors. Default: false. */
  subgraphMaskErrors?: boolean;
  /** Leaves out a subgraph that has authorisation directives. Default: false. */
  subgraphRefuseUnenforced?: boolean;
  /** Seconds that a subgraph has to answer. */
  subgraphTimeout?: number;
  /** Seconds between readings of the subgraphs' schemas. */
  subgraphPollInterval?: number;
  /** Requests a minute for each client, on both endpoints together. Default: no limit. */
  rateLimit?: number;
  /** How many proxies of ours stand in front and append to `X-Forwarded-For`. */
  trustedProxies?: number;
  /** The origins whose pages may read. Default: all. */
  corsOrigin?: readonly string[];
}
