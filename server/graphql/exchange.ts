import type { IncomingHttpHeaders } from 'node:http';
import { GraphQLError } from 'graphql';
import type { Outcome } from './metrics.js';

/** An HTTP request that has passed the guards, with its whole body. */
export interface Question {
  method: string;
  /** With its `?`, or empty. */
  search: string;
  headers: IncomingHttpHeaders;
  body: string;
  requestId: string;
}

export interface Answer extends Outcome {
  headers: Record<string, string>;
  body: string | Buffer;
}

export type Ask = (question: Question) => Promise<Answer>;

/** Yoga or Apollo Server, behind the guards that they share. */
export interface Engine {
  answer(question: Question): Promise<Answer>;
  close(): Promise<void>;
}

export function refuse(
  status: number,
  error: GraphQLError,
  headers: Record<string, string> = {},
): Answer {
  const errors = [error.toJSON()];
  return {
    status,
    headers: { 'content-type': 'application/json; charset=utf-8', ...headers },
    body: JSON.stringify({ errors }),
    errors,
  };
}

/** A refusal whose error has only a code and a message. */
export function refuseAs(
  status: number,
  code: string,
  message: string,
  headers?: Record<string, string>,
): Answer {
  return refuse(status, new GraphQLError(message, { extensions: { code } }), headers);
}

export function headerEntries(headers: IncomingHttpHeaders): [name: string, value: string][] {
  return Object.entries(headers).map(([name, value = '']) => [name, [value].flat().join(', ')]);
}

export const mediaTypeOf = (headers: IncomingHttpHeaders): string =>
  headers['content-type']?.split(';')[0]?.trim().toLowerCase() ?? '';
