import { getStitchedSchemaFromSupergraphSdl } from '@graphql-tools/federation';
import { composeServices } from '@theguild/federation-composition';
import {
  execute,
  GraphQLError,
  parse,
  print,
  type DocumentNode,
  type ExecutionResult,
  type GraphQLSchema,
} from 'graphql';
import { messageOf } from '../../../model/errors.js';
import type { Logger } from '../../../telemetry/logger.js';
import { countAnswers } from '../answer-size.js';
import { errorPresenter } from '../errors.js';
import type { Exchange } from '../gateway.js';
import { subgraphSchema, subgraphTypeDefs } from '../subgraph-schema.js';
import { loosen, meetingPoints } from './loosen.js';
import type { Remote } from './remote.js';
import { fieldsTakenOver, withoutFields } from './yielding-fields.js';

/** Our own subgraph's name, which no remote one may take. */
const OURS = 'sheaf';

/** The part of a query that one subgraph is asked. */
interface Part {
  document: DocumentNode;
  variables?: Record<string, unknown>;
  context: { exchange: Exchange };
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

async function askRemote(
  remote: Remote,
  { document, variables, context }: Part,
  logger: Logger,
): Promise<ExecutionResult> {
  const { question } = context.exchange;
  try {
    return await remote.ask({ query: print(document), variables }, question);
  } catch (error) {
    const [subgraph, requestId] = [remote.name, question.requestId];
    logger.warn({ requestId, subgraph }, `The subgraph ${subgraph} failed: ${messageOf(error)}`);
    const extensions = { code: 'SUBGRAPH_UNAVAILABLE', subgraph, requestId };
    return {
      errors: [new GraphQLError(`The subgraph ${subgraph} did not answer.`, { extensions })],
    };
  }
}

/** Joins our subgraph and the remote ones, each with its SDL. Throws with every conflict found. */
export function compose(sdls: ReadonlyMap<Remote, string>, logger: Logger): GraphQLSchema {
  const theirs = [...sdls].map(([{ name }, sdl]) => ({ name, url: name, typeDefs: parse(sdl) }));
  const takenOver = theirs.flatMap(({ typeDefs }) => fieldsTakenOver(typeDefs));
  const ours = { name: OURS, url: OURS, typeDefs: withoutFields(subgraphTypeDefs(), takenOver) };
  const loosened = theirs.map((each) => {
    const others = [ours, ...theirs].filter((other) => other !== each);
    const shared = new Set(others.flatMap((other) => meetingPoints(other.typeDefs)));
    return { ...each, typeDefs: loosen(each.typeDefs, shared) };
  });
  const { supergraphSdl, errors } = composeServices([ours, ...loosened]);
  if (errors) throw new Error(errors.map(({ message }) => message).join('\n'));
  const stitched = getStitchedSchemaFromSupergraphSdl({
    supergraphSdl,
    onSubschemaConfig(config) {
      // Composition respells names, but leaves alone the `url`, where each was put as well.
      const remote = [...sdls.keys()].find(({ name }) => name === config.endpoint);
      const ask = (part: Part): Promise<ExecutionResult> =>
        remote ? askRemote(remote, part, logger) : askOurs(part, logger);
      config.executor = ask as unknown as typeof config.executor;
    },
  });
  return countAnswers(stitched);
}
