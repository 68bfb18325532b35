import { resolve } from 'node:path';
import type { Environment } from '../../config/environment.js';
import type { Options } from '../../config/options.js';
import { toggle } from '../../config/values.js';
import type { ServerOptions } from '../../server/server.js';
import { isMongoUrl } from '../../store/mongodb/address.js';
import type { ServeOption } from './options.js';

type ServeOptions = Pick<Options, ServeOption>;

/** Identify is not valid without an address. */
const PLACEHOLDER_EMAIL = 'admin@example.org';

/** As Python's client, which also leaves them out in its multi-process mode. */
function wantsCreatedSeries(environment: Environment): boolean {
  const disabled = toggle.parse(environment.PROMETHEUS_DISABLE_CREATED_SERIES?.trim() ?? '', '');
  return disabled !== true && !environment.PROMETHEUS_MULTIPROC_DIR;
}

function schemaFileOf({ store, documentStoreUrl }: ServeOptions): string {
  const isFile = documentStoreUrl === undefined && !isMongoUrl(store);
  return resolve(`${isFile ? store : 'sheaf'}.subgraphs.json`);
}

export function serverOptionsOf(
  options: ServeOptions,
  environment: Environment,
): Omit<ServerOptions, 'store' | 'sets'> {
  const { oaiPmhAdminEmail: emails, documentStoreUrl, store, config } = options;
  return {
    port: options.port,
    host: options.host,
    apiVersion: options.apiVersion,
    repository: {
      name: options.oaiPmhRepoName,
      baseUrl: options.oaiPmhBaseUrl,
      adminEmails: emails.length > 0 ? emails : [PLACEHOLDER_EMAIL],
      protocolVersion: options.oaiPmhProtocolVersion,
      deletedRecord: options.oaiPmhDeletedRecords,
      namespace: options.oaiPmhNamespaceIdentifier,
    },
    oai: {
      listSizes: {
        default: options.oaiPmhListSizeOther,
        byPrefix: {
          oai_dc: options.oaiPmhListSizeOaiDc,
          oai_ddi25: options.oaiPmhListSizeOaiDdi25,
          oai_datacite: options.oaiPmhListSizeOaiDatacite,
        },
      },
      stylesheetUrl: options.oaiPmhStylesheetUrl,
      respondWithRequestedUrl: options.oaiPmhRespondWithRequestedUrl,
    },
    graphql: {
      ...options,
      subgraphSchemaFile: options.subgraphSchemaFile ?? schemaFileOf(options),
      curation: documentStoreUrl === undefined ? { store, config } : undefined,
    },
    metricsToken: options.metricsToken,
    createdSeries: wantsCreatedSeries(environment),
  };
}

/** Settings that the repo handler runs with, and so must not stop the start. */
export function warningsAbout(options: ServeOptions): string[] {
  const { oaiPmhAdminEmail: emails, oaiPmhNamespaceIdentifier: namespace } = options;
  const warnings = [
    options.templateFolder.length > 0 && '--template-folder is ignored: Sheaf has no templates',
    options.oaiPmhBaseUrl !== undefined &&
      emails.length === 0 &&
      `Identify gives ${PLACEHOLDER_EMAIL} as the administrator: set --oai-pmh-admin-email`,
    ...emails
      .filter((email) => !/^\S+@\S+\.\S+$/.test(email))
      .map((email) => `The OAI-PMH schema does not allow the address "${email}" in Identify`),
    namespace !== undefined &&
      !/^[a-z][a-z\d-]*(\.[a-z][a-z\d-]*)+$/i.test(namespace) &&
      `The namespace "${namespace}" is not a domain name, which the oai-identifier scheme asks for`,
  ];
  return warnings.filter((warning) => typeof warning === 'string');
}
