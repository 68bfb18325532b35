import { ApolloServer, HeaderMap, type ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { GraphQLFormattedError } from 'graphql';
import type { Context } from '../../loaders/context.js';
import type { Logger } from '../../telemetry/logger.js';
import { AnswerSize } from './answer-size.js';
import { errorPresenter } from './errors.js';
import {
  headerEntries,
  mediaTypeOf,
  refuse,
  type Engine,
  type Question,
  refuseAs,
} from './exchange.js';
import { LongTexts } from './long-texts.js';
import { refusalOf } from './refusal.js';
import { subgraphSchema } from './subgraph-schema.js';

interface SubgraphContext extends Context {
  /** Filled in by the plugin, for the metrics. */
  errors: GraphQLFormattedError[];
  answerSize: AnswerSize;
  longTexts: LongTexts;
}

/** Prepares a result for sending. Apollo's `formatError` is not told which request an error belongs to. */
function presentResult(logger: Logger): ApolloServerPlugin<SubgraphContext> {
  return {
    requestDidStart: async () => ({
      async willSendResponse({ response: { body }, errors, contextValue }) {
        if (body.kind !== 'single') return;
        // An answer that is over a limit is not sent, so Apollo need not write it.
        if (contextValue.answerSize.refusal) body.singleResult = {};
        contextValue.longTexts.takeFrom(body.singleResult.data);
        if (!errors) return;
        const present = errorPresenter(logger, contextValue.requestId);
        const formatted = body.singleResult.errors;
        body.singleResult.errors = errors.map((error, index) => {
          const shown = present(error);
          const apollos = shown === error ? formatted?.[index] : undefined;
          // Apollo gives this code to any error that has none, a client's mistakes included.
          return apollos && apollos.extensions?.code !== 'INTERNAL_SERVER_ERROR'
            ? apollos
            : shown.toJSON();
        });
        contextValue.errors.push(...body.singleResult.errors);
      },
    }),
  };
}

/** The request's parameters, as Apollo Server will read them. Throws on malformed JSON. */
function paramsOf({ method, search, headers, body }: Question): object | undefined {
  if (method === 'POST') {
    return mediaTypeOf(headers) === 'application/json'
      ? ((JSON.parse(body) as object | null) ?? undefined)
      : undefined;
  }
  const params = new URLSearchParams(search);
  return {
    query: params.get('query'),
    variables: JSON.parse(params.get('variables') || '{}') as unknown,
  };
}

/** `/subgraph`, on Apollo Server, with all that reports to Apollo switched off. */
export async function createSubgraph(
  contextFor: (question: Question) => Context,
  logger: Logger,
): Promise<Engine> {
  const schema = subgraphSchema();
  const apollo = new ApolloServer<SubgraphContext>({
    schema,
    logger,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    // Done for both endpoints before the limits are checked, which a hash alone would escape.
    persistedQueries: false,
    // Nothing here reads a cookie, and the guard would refuse plain GET requests.
    csrfPrevention: false,
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      presentResult(logger),
    ],
  });
  await apollo.start();

  return {
    async answer(question) {
      let params: object | undefined;
      try {
        params = paramsOf(question);
      } catch {
        return refuseAs(400, 'BAD_REQUEST', 'The body or the variables are not valid JSON.');
      }
      const refusal = params && refusalOf(schema, params);
      if (refusal) return refuse(400, refusal);

      const errors: GraphQLFormattedError[] = [];
      const [answerSize, longTexts] = [new AnswerSize(), new LongTexts()];
      const { method, search } = question;
      const {
        status = 200,
        headers,
        body,
      } = await apollo.executeHTTPGraphQLRequest({
        httpGraphQLRequest: {
          method,
          search,
          headers: new HeaderMap(headerEntries(question.headers)),
          body: params,
        },
        context: async () => ({ ...contextFor(question), errors, answerSize, longTexts }),
      });
      if (body.kind !== 'complete') throw new Error('Apollo Server streamed an answer.');
      if (answerSize.refusal) return refuse(400, answerSize.refusal);
      const json = await longTexts.putInto(body.string);
      return { status, headers: Object.fromEntries(headers), body: json, errors };
    },
    close: () => apollo.stop(),
  };
}
