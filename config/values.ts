import { resolve } from 'node:path';
import { recogniseStatement } from '../model/rights/statements.js';
import { DAY, normaliseTime, type Seconds } from '../model/time.js';
import type { LogLevel } from '../telemetry/logger.js';
import { isKnownEncoding } from '../text/decode.js';

export type JsonSchema = Record<string, unknown>;

/** How to read one value, whether a flag, a variable or a file gave it. */
export interface ValueType<T> {
  /** Stands for the value in `--help`. A switch has none. */
  placeholder?: string;
  /** Ends the sentence "expected …". */
  expected: string;
  /** Undefined for text of another kind. Relative paths start from `folder`. */
  parse: (text: string, folder: string) => T | undefined;
  schema: JsonSchema;
}

const STRING = { type: 'string' };

export const text = (placeholder: string): ValueType<string> => ({
  placeholder,
  expected: 'some text',
  parse: (value) => value,
  schema: STRING,
});

export const matching = (
  placeholder: string,
  pattern: RegExp,
  expected: string,
): ValueType<string> => ({
  placeholder,
  expected,
  parse: (value) => (pattern.test(value) ? value : undefined),
  schema: STRING,
});

export const encoding: ValueType<string> = {
  placeholder: 'encoding',
  expected: 'the name of an encoding, such as UTF-8, ISO-8859-2 or windows-1250',
  parse: (value) => (isKnownEncoding(value) ? value : undefined),
  schema: STRING,
};

export function integer(least: number, most: number): ValueType<number> {
  return {
    placeholder: 'number',
    expected: `a whole number from ${least} to ${most}`,
    parse: (value) =>
      /^[+-]?\d+$/.test(value) && +value >= least && +value <= most ? +value : undefined,
    schema: { type: 'integer', minimum: least, maximum: most },
  };
}

/** Any letter case is accepted, and `-` or a space for `_`. */
export function choice<const T extends string>(
  choices: readonly T[],
  synonyms: Record<string, T> = {},
): ValueType<T> {
  const key = (value: string): string => value.toLowerCase().replace(/[- ]/g, '_');
  const spellings = [...choices.map((each) => [each, each] as const), ...Object.entries(synonyms)];
  return {
    placeholder: choices.join('|'),
    expected: `one of ${choices.join(', ')}`,
    parse: (value) => spellings.find(([spelling]) => key(spelling) === key(value))?.[1],
    schema: { enum: spellings.map(([spelling]) => spelling) },
  };
}

export const toggle: ValueType<boolean> = {
  expected: 'true or false',
  parse(value) {
    if (/^(true|yes|on|1)$/i.test(value)) return true;
    return /^(false|no|off|0)$/i.test(value) ? false : undefined;
  },
  schema: { type: 'boolean' },
};

/** Python's names are accepted beside pino's. */
export const logLevel: ValueType<LogLevel> = {
  ...choice(['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'], {
    notset: 'trace',
    warning: 'warn',
    critical: 'fatal',
  }),
  placeholder: 'level',
};

export const seconds: ValueType<number> = {
  placeholder: 'seconds',
  expected: `a number of seconds above 0 and up to ${DAY}`,
  parse: (value) => (/^\d*\.?\d+$/.test(value) && +value > 0 && +value <= DAY ? +value : undefined),
  schema: { type: 'number', exclusiveMinimum: 0, maximum: DAY },
};

const UNITS: [RegExp, Seconds][] = [
  [/^s(ec(ond)?s?)?$/i, 1],
  [/^(m|[mM]in(ute)?s?|MIN(UTE)?S?)$/, 60], // A lone M could be meant as a month.
  [/^h(rs?|ours?)?$/i, 3600],
  [/^d(ays?)?$/i, DAY],
  [/^w(eeks?)?$/i, 7 * DAY],
];

export const duration: ValueType<Seconds> = {
  placeholder: 'duration',
  expected: 'a duration with its unit (s, m, h, d or w), such as 6h or 1h 30m',
  parse(value) {
    if (value.length > 100 || !/^(\d+(\.\d+)? ?[a-z]+ ?)+$/i.test(value)) return undefined;
    let total = 0;
    for (const [, amount, unit = ''] of value.matchAll(/([\d.]+) ?([a-z]+)/gi)) {
      total += Number(amount) * (UNITS.find(([name]) => name.test(unit))?.[1] ?? NaN);
    }
    return total >= 1 ? Math.round(total) : undefined;
  },
  schema: { type: 'string', examples: ['30m', '6h', '1d', '2w'] },
};

export const path: ValueType<string> = {
  placeholder: 'path',
  expected: 'a path',
  parse: (value, folder) => (value === '' ? undefined : resolve(folder, value)),
  schema: STRING,
};

/** A path, or the URL of a database server. */
export const location: ValueType<string> = {
  ...path,
  parse: (value, folder) => (/^[a-z][a-z+]+:\/\//i.test(value) ? value : path.parse(value, folder)),
};

/** Kept as written: base URLs are compared character for character. */
export const httpUrl: ValueType<string> = {
  placeholder: 'url',
  expected: 'an http:// or https:// URL',
  parse: (value) => (/^https?:\/\/\S+$/i.test(value) && URL.canParse(value) ? value : undefined),
  schema: { type: 'string', pattern: '^https?://' },
};

export const publicUrl: ValueType<string> = {
  ...httpUrl,
  expected: 'an http:// or https:// URL without a user or password, as it will be published',
  parse: (value, folder) =>
    /^[^/]*\/\/[^/?#]*@/.test(value) ? undefined : httpUrl.parse(value, folder),
};

export const date: ValueType<string> = {
  placeholder: 'date',
  expected: 'a date such as 2024-05-31, or a time such as 2024-05-31T12:00:00Z',
  parse: normaliseTime,
  schema: STRING,
};

export const statement: ValueType<string> = {
  placeholder: 'uri',
  expected:
    'the URI of a Creative Commons or RightsStatements.org statement, such as https://creativecommons.org/licenses/by/4.0/',
  parse: (value) => recogniseStatement(value)?.uri,
  schema: STRING,
};

export const language = matching(
  'code',
  /^[a-z]{2,3}([-_][a-z\d]{1,8})*$/i,
  'a language code such as en or pt-BR',
);

export const sourceName = matching(
  'name',
  /^\P{Cc}{1,200}$/u,
  'a name of 1 to 200 characters, on one line',
);

export const prefix = matching('prefix', /^\S+$/, 'a metadata prefix such as oai_dc');

export const setSpec = matching('spec', /^.+$/, "the spec of one of the partner's sets");
