import { messageOf } from '../../model/errors.js';
import { UnreadableRecord } from '../../model/quarantine.js';

export type Json = string | number | boolean | null | Json[] | JsonObject;

export interface JsonObject {
  [key: string]: Json;
}

/** The size is in characters. */
export const JSON_LIMITS = { recordSize: 8 * 1024 * 1024, depth: 100 } as const;

export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** JavaScript would round a long whole number, and two identifiers could become one. */
const withLongNumbersQuoted = (text: string): string =>
  text.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token));

function illFormed(text: string, error: unknown): UnreadableRecord {
  const said = messageOf(error);
  // The rest of V8's message is a position or a quotation, which differs from record to record.
  const message = `not valid JSON: ${said.replace(/(?: in JSON)? at position.*|, (?:\.\.\.)?".*/s, '')}`;
  const position = /at position (\d+)/.exec(said)?.[1];
  if (position === undefined) return new UnreadableRecord({ cause: 'ill-formed', message });
  const lines = text.slice(0, Number(position)).split('\n');
  const column = (lines.at(-1)?.length ?? 0) + 1;
  return new UnreadableRecord({ cause: 'ill-formed', message, line: lines.length, column });
}

function isDeeper(value: Json, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeper(inner, depth - 1));
}

/** Throws `UnreadableRecord`. */
export function parseJson(text: string): Json {
  let value: Json;
  try {
    value = JSON.parse(text) as Json;
  } catch (error) {
    throw illFormed(text, error);
  }
  if (isDeeper(value, JSON_LIMITS.depth)) {
    const message = `the record passes the limit of ${JSON_LIMITS.depth} levels of nesting`;
    throw new UnreadableRecord({ cause: 'limit', message });
  }
  return /[:,[]\s*-?\d{16}/.test(text) ? (JSON.parse(withLongNumbersQuoted(text)) as Json) : value;
}

/** Undefined for what `parseJson` refuses. */
export function parseIfValid(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch (error) {
    if (error instanceof UnreadableRecord) return undefined;
    throw error;
  }
}

/** An array stands for its items. Null and an object give no text. */
export function textsOf(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(textsOf);
  return typeof value === 'object' ? [] : [String(value)];
}
