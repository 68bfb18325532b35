import { getStitchedSchemaFromSupergraphSdl } from '@graphql-tools/federation';
import {
  execute,
  GraphQLError,
  locatedError,
  print,
  type DocumentNode,
  type ExecutionResult,
  type GraphQLSchema,
} from 'graphql';
import type { Context } from '../../../loaders/context.js';
import { messageOf } from '../../../model/errors.js';
import type { Logger } from '../../../telemetry/logger.js';
import { countAnswers } from '../answer-size.js';
import { errorPresenter } from '../errors.js';
import type { Exchange } from '../gateway.js';
import { subgraphSchema } from '../subgraph-schema.js';
import { keepEntityErrors, locateErrors } from './field-errors.js';
import { checkIndirectReferences } from './indirect-references.js';
import { joinsOf } from './joins.js';
import { loosen } from './loosen.js';
import { fetchMissingFields } from './missing-fields.js';
import { dropUnknownReferences, keyAdder } from './references.js';
import type { Remote } from './remote.js';
import { sendRequiredFragments } from './required-fragments.js';
import { checkRequirements } from './requirements.js';

interface Settings {
  remotes: readonly Remote[];
  logger: Logger;
  maskErrors: boolean;
}

/** The part of a query that one subgraph is asked. */
interface Part {
  document: DocumentNode;
  variables?: Record<string, unknown>;
  context: Context & { exchange: Exchange };
}

/** Errors are masked here, because stitching does not always keep what caused them. */
async function askOurs(
  { document, variables, context }: Part,
  logger: Logger,
): Promise<ExecutionResult> {
  const { data, errors } = await execute({
    schema: subgraphSchema(),
    document,
    variableValues: variables,
    contextValue: context,
  });
  return { data, errors: errors?.map(errorPresenter(logger, context.exchange.question.requestId)) };
}

/** Only the code and the path reach the client. The log has the messages, under the request's id. */
function mask(
  errors: readonly GraphQLError[],
  origin: { subgraph: string; requestId: string },
  logger: Logger,
): GraphQLError[] {
  const messages = [...new Set(errors.map(({ message }) => message))];
  logger.warn(
    origin,
    `The subgraph ${origin.subgraph} gave errors: ${messages.join('\n').slice(0, 4000)}`,
  );
  const message = `The subgraph ${origin.subgraph} gave an error. (request ${origin.requestId})`;
  return errors.map(({ path, extensions: { code } }) => {
    const isPlain = typeof code === 'string' || typeof code === 'number';
    return new GraphQLError(message, { path, extensions: { ...(isPlain && { code }), ...origin } });
  });
}

async function askRemote(
  remote: Remote,
  { document, variables, context }: Part,
  { logger, maskErrors }: Settings,
): Promise<ExecutionResult> {
  const { question } = context.exchange;
  const origin = { subgraph: remote.name, requestId: question.requestId };
  try {
    const { data, errors } = await remote.ask({ query: print(document), variables }, question);
    const present = errorPresenter(logger, question.requestId);
    await dropUnknownReferences(data, context, (error) => present(locatedError(error, undefined)));
    return { data, errors: maskErrors && errors?.length ? mask(errors, origin, logger) : errors };
  } catch (error) {
    logger.warn(origin, `The subgraph ${remote.name} failed: ${messageOf(error)}`);
    const extensions = { code: 'SUBGRAPH_UNAVAILABLE', ...origin };
    return {
      errors: [new GraphQLError(`The subgraph ${remote.name} did not answer.`, { extensions })],
    };
  }
}

/** The schema that answers a supergraph's queries, by asking each subgraph for its part. */
export function stitch(supergraphSdl: string, settings: Settings): GraphQLSchema {
  const joins = joinsOf(supergraphSdl);
  const schema = getStitchedSchemaFromSupergraphSdl({
    supergraphSdl,
    onMergedTypeConfig: sendRequiredFragments(supergraphSdl),
    onSubschemaConfig(config) {
      const remote = settings.remotes.find(({ name }) => name === config.endpoint);
      const withKeys = keyAdder(config.name, config.schema, joins);
      const ask = (part: Part): Promise<ExecutionResult> =>
        remote
          ? askRemote(remote, { ...part, document: withKeys(part.document) }, settings)
          : askOurs(part, settings.logger);
      config.executor = ask as unknown as typeof config.executor;
    },
  });
  checkRequirements(schema);
  keepEntityErrors(schema);
  fetchMissingFields(schema);
  checkIndirectReferences(schema, joins);
  loosen(schema, joins);
  locateErrors(schema);
  return countAnswers(schema);
}
