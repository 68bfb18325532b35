import { OPTIONS } from '../../../config/options.js';
import { Secrets } from '../../../ingest/http/secrets.js';
import { messageOf, SheafError } from '../../../model/errors.js';
import { keepSecret } from '../../../telemetry/secrets.js';
import type { GraphqlOptions } from '../options.js';
import { Remote } from './remote.js';

function checkNames(options: GraphqlOptions): void {
  const names = (options.subgraph ?? []).map(({ name }) => name);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice !== undefined) throw new SheafError('USAGE', `Two subgraphs are named ${twice}`);
  for (const [flag, headers = []] of [
    ['--subgraph-forward-header', options.subgraphForwardHeader],
    ['--subgraph-header', options.subgraphHeader],
  ] as const) {
    for (const { subgraph } of headers) {
      if (subgraph === undefined || names.includes(subgraph)) continue;
      throw new SheafError(
        'USAGE',
        `${flag} names ${subgraph}, but the subgraphs are ${names.join(', ')}`,
      );
    }
  }
}

/** With each `${VARIABLE}` filled in. */
function fixedHeadersOf(
  name: string,
  { subgraphHeader = [] }: GraphqlOptions,
): Record<string, string> {
  const own = subgraphHeader.filter(({ subgraph }) => subgraph === name);
  // A key may also be written out, alone or after a word such as `Bearer`.
  for (const { value } of own) if (!value.includes('${')) keepSecret(value.replace(/^\w+ /, ''));
  const headers = Object.fromEntries(own.map(({ header, value }) => [header.toLowerCase(), value]));
  try {
    return new Secrets({ headers }, `--subgraph-header for ${name}`).headers;
  } catch (error) {
    throw new SheafError('USAGE', messageOf(error));
  }
}

/** The subgraphs that the options name, each with its headers. */
export function remotesOf(options: GraphqlOptions): Remote[] {
  checkNames(options);
  const { subgraph = [], subgraphForwardHeader = [], adminToken } = options;
  const timeout = options.subgraphTimeout ?? OPTIONS.subgraphTimeout.default;
  return subgraph.map(({ name, url }) => {
    const forwardHeaders = subgraphForwardHeader
      .filter((each) => (each.subgraph ?? name) === name)
      .map(({ header }) => header.toLowerCase());
    const fixedHeaders = fixedHeadersOf(name, options);
    return new Remote({ name, url, timeout, forwardHeaders, fixedHeaders, adminToken });
  });
}
