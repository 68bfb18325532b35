import {
  GraphQLError,
  type DocumentNode,
  type ExecutionArgs,
  type ExecutionResult,
  type GraphQLSchema,
  type ValidationRule,
  specifiedRules,
} from 'graphql';
import { _createLRUCache, createYoga, type Plugin } from 'graphql-yoga';
import type { Logger } from '../../telemetry/logger.js';
import { AnswerSize } from './answer-size.js';
import { errorPresenter } from './errors.js';
import { headerEntries, mediaTypeOf, type Engine, type Question, refuseAs } from './exchange.js';
import { executeInOrder } from './execute.js';
import { LongTexts } from './long-texts.js';
import { refusalOf } from './refusal.js';

/** What the gateway serves. */
export interface Graph {
  schema(question: Question): GraphQLSchema | Promise<GraphQLSchema>;
  /** The schema to run a valid query on, where another gives the same answer sooner. */
  shortCut?(document: DocumentNode): GraphQLSchema | undefined;
  /** In place of graphql-js's `validate`. */
  validate?: (
    schema: GraphQLSchema,
    document: DocumentNode,
    rules: readonly ValidationRule[],
  ) => readonly GraphQLError[];
  /** Wraps the execution of a query that takes no short cut. */
  execute?: (
    args: ExecutionArgs,
    execute: (args: ExecutionArgs) => Promise<ExecutionResult>,
  ) => Promise<ExecutionResult>;
  close(): void;
}

/** It is in the context of every resolver, as `exchange`. */
export interface Exchange {
  question: Question;
  schema: GraphQLSchema;
  /** Filled in by the plugin, for the metrics. */
  errors: GraphQLError[];
  answerSize: AnswerSize;
  longTexts: LongTexts;
}

/** A page of another site can post a form without asking, which must never run a mutation. */
const MEDIA_TYPES = ['application/json', 'application/graphql+json', 'application/graphql'];

/** With the limit on a query's length, this bounds the memory that parsed queries hold. */
const CACHED_QUERIES = 200;

const refused = (refusal: GraphQLError): ExecutionResult => ({
  errors: [refusal],
  extensions: { http: { status: 400 } },
});

function guards(graph: Graph, logger: Logger): Plugin<object, { exchange: Exchange }> {
  return {
    onParams({ params, context, setResult }) {
      const refusal = refusalOf(context.exchange.schema, params);
      if (refusal) setResult(refused(refusal));
    },
    onValidate({ setValidationFn }) {
      const { validate } = graph;
      if (!validate) return;
      setValidationFn(
        (schema: GraphQLSchema, document: DocumentNode, rules?: readonly ValidationRule[]) =>
          validate(schema, document, rules ?? specifiedRules),
      );
    },
    onExecute({ args, executeFn, setExecuteFn }) {
      const schema = graph.shortCut?.(args.document as DocumentNode);
      const execute = (given: ExecutionArgs): Promise<ExecutionResult> =>
        executeInOrder(schema ? { ...given, schema } : given, executeFn);
      setExecuteFn(
        (given) => (schema ? undefined : graph.execute?.(given, execute)) ?? execute(given),
      );
    },
    onSubscribe({ setResultAndStopExecution }) {
      const extensions = { code: 'UNSUPPORTED' };
      setResultAndStopExecution({
        errors: [new GraphQLError('The gateway does not carry subscriptions.', { extensions })],
      });
    },
    onResultProcess(payload) {
      const { exchange } = payload.serverContext;
      const { refusal } = exchange.answerSize;
      // Batches and streams are off, so there is one plain result.
      const single = refusal ? refused(refusal) : (payload.result as ExecutionResult);
      exchange.longTexts.takeFrom(single.data);
      if (!single.errors) return;
      exchange.errors.push(
        ...single.errors.map(errorPresenter(logger, exchange.question.requestId)),
      );
      payload.setResult({ ...single, errors: exchange.errors });
    },
  };
}

/** `/graphql`, on Yoga. */
export function createGateway(
  graph: Graph,
  contextFor: (question: Question) => object,
  logger: Logger,
): Engine {
  const yoga = createYoga<{ exchange: Exchange }>({
    schema: ({ exchange }) => exchange.schema,
    context: ({ exchange }) => ({
      ...contextFor(exchange.question),
      answerSize: exchange.answerSize,
    }),
    plugins: [guards(graph, logger)],
    parserAndValidationCache: {
      documentCache: _createLRUCache({ max: CACHED_QUERIES }),
      errorCache: _createLRUCache({ max: CACHED_QUERIES }),
    },
    // Each of these is done once for both endpoints, outside Yoga.
    maskedErrors: false,
    maxRequestBodySize: false,
    cors: false,
    logging: false,
    graphiql: false,
    landingPage: false,
    multipart: false,
    // Yoga answers any URL that ends in this, query string included; none has a space.
    healthCheckEndpoint: ' ',
  });

  return {
    async answer(question) {
      const { method, search, headers, body } = question;
      if (method === 'POST' && !MEDIA_TYPES.includes(mediaTypeOf(headers))) {
        return refuseAs(415, 'BAD_REQUEST', 'Send the request as application/json.');
      }
      const exchange: Exchange = {
        question,
        schema: await graph.schema(question),
        errors: [],
        answerSize: new AnswerSize(),
        longTexts: new LongTexts(),
      };
      const init = {
        method,
        headers: headerEntries(headers),
        body: method === 'POST' ? body : undefined,
      };
      const response = await yoga.fetch(`http://sheaf/graphql${search}`, init, { exchange });
      return {
        status: response.status,
        headers: Object.fromEntries(response.headers),
        body: await exchange.longTexts.putInto(await response.text()),
        errors: exchange.errors,
      };
    },
    async close() {
      await yoga.dispose();
    },
  };
}
