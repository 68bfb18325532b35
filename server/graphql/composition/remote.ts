import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import got, { TimeoutError } from 'got';
import { GraphQLError, type ExecutionResult } from 'graphql';
import * as z from 'zod';
import { mentionsToken } from '../../../model/token.js';
import { messageOf } from '../../../model/errors.js';
import { hideSecrets } from '../../../telemetry/secrets.js';
import { headerEntries, type Question } from '../exchange.js';

interface RemoteSettings {
  name: string;
  url: string;
  /** In seconds. */
  timeout: number;
  /** In lower case. */
  forwardHeaders: readonly string[];
  /** Sent with every request, in place of a forwarded one. The names are in lower case. */
  fixedHeaders: Record<string, string>;
  adminToken?: string;
}

const MOST_REPLY_MEGABYTES = 32;

const Reply = z
  .object({
    data: z.record(z.string(), z.unknown()).nullish(),
    errors: z
      .array(
        z.object({
          message: z.string(),
          path: z.array(z.union([z.string(), z.number()])).nullish(),
          extensions: z.record(z.string(), z.unknown()).nullish(),
        }),
      )
      .nullish(),
  })
  .refine(({ data, errors }) => data ?? errors?.length);

/** The first two would set our own status and erase the answer. The others hold the subgraph's stack. */
const PRIVATE_EXTENSIONS = ['http', 'CRITICAL_ERROR', 'stacktrace', 'exception', 'originalError'];

function resultOf(body: string, status: number): ExecutionResult {
  try {
    const { data, errors } = Reply.parse(JSON.parse(body));
    return {
      data,
      errors: errors?.map(({ message, path, extensions }) => {
        const kept = Object.entries(extensions ?? {}).filter(
          ([key]) => !PRIVATE_EXTENSIONS.includes(key),
        );
        // A subgraph may repeat the key that it was sent.
        const safe = JSON.parse(JSON.stringify(Object.fromEntries(kept)), (_, value: unknown) =>
          typeof value === 'string' ? hideSecrets(value) : value,
        ) as Record<string, unknown>;
        return new GraphQLError(hideSecrets(message), { path, extensions: safe });
      }),
    };
  } catch {
    throw new Error(`its reply (HTTP ${status}) is not a GraphQL result`);
  }
}

/** Another service's subgraph, over HTTP. */
export class Remote {
  readonly name: string;
  private readonly agent = {
    http: new HttpAgent({ keepAlive: true, timeout: 4000 }),
    https: new HttpsAgent({ keepAlive: true, timeout: 4000 }),
  };

  constructor(private readonly settings: RemoteSettings) {
    this.name = settings.name;
  }

  /** Throws unless the subgraph gives a GraphQL result in time. */
  async ask(
    request: { query: string; variables?: object },
    question?: Question,
  ): Promise<ExecutionResult> {
    const { url, timeout, fixedHeaders } = this.settings;
    const tooLarge = new AbortController();
    try {
      const { body, statusCode } = await got
        .post(url, {
          json: request,
          headers: {
            accept: 'application/json',
            'user-agent': 'sheaf',
            ...(question && this.forwarded(question)),
            ...fixedHeaders,
          },
          agent: this.agent,
          timeout: { request: timeout * 1000 },
          signal: tooLarge.signal,
          // A redirect would take the forwarded headers to a host that nobody configured.
          followRedirect: false,
          throwHttpErrors: false,
          // So that the limit on a reply counts the bytes that are kept.
          decompress: false,
        })
        .on('downloadProgress', ({ transferred }) => {
          if (transferred > MOST_REPLY_MEGABYTES * 2 ** 20) tooLarge.abort();
        });
      return resultOf(body, statusCode);
    } catch (error) {
      let cause = messageOf(error);
      if (error instanceof TimeoutError) cause = `no answer within ${timeout} s`;
      if (tooLarge.signal.aborted) cause = `its reply is larger than ${MOST_REPLY_MEGABYTES} MB`;
      // got's error holds the forwarded headers, which must not reach the log.
      throw new Error(cause);
    }
  }

  async sdl(): Promise<string> {
    const { data, errors } = await this.ask({ query: '{ _service { sdl } }' });
    const service = z.object({ sdl: z.string() }).safeParse(data?._service);
    if (service.success) return service.data.sdl;
    throw new Error(`it gives no _service.sdl: ${errors?.[0]?.message ?? 'is it a subgraph?'}`);
  }

  close(): void {
    this.agent.http.destroy();
    this.agent.https.destroy();
  }

  private forwarded({ headers, requestId }: Question): Record<string, string> {
    const { forwardHeaders, adminToken } = this.settings;
    const entries = headerEntries({ ...headers, 'x-request-id': requestId }).filter(
      ([name, value]) =>
        forwardHeaders.includes(name) &&
        !(adminToken && value.includes(adminToken)) &&
        !mentionsToken(value),
    );
    return Object.fromEntries(entries);
  }
}
