import { SheafError } from '../../model/errors.js';
import { mayBeLiteralSecret } from '../../model/secret-headers.js';
import type { SourceSettings } from '../../model/source.js';
import { HIDDEN, keepSecret, SHORTEST_SECRET } from '../../telemetry/secrets.js';

const VARIABLE = /\$\{(\w+)\}/g;

const ABOUT_CREDENTIALS = /auth|key|token|secret|password/i;

/** From this length on, a secret cannot be an ordinary word of a record. */
const UNMISTAKABLE = 16;

/** A text without its secrets, fit for the store. */
export type Concealed = (string | { variable: string; isEncoded: boolean })[];

/** The variables that a source's `url` and `headers` name. Their values exist only in a run. */
export class Secrets {
  private readonly variables = new Map<string, string>();
  /** The source's headers, filled in. */
  readonly headers: Record<string, string>;

  constructor(
    { url = '', headers = {} }: Pick<SourceSettings, 'url' | 'headers'>,
    user = 'the source',
  ) {
    for (const [, name = ''] of [url, ...Object.values(headers)].join().matchAll(VARIABLE)) {
      const value = process.env[name]?.trim() ?? '';
      if (!/^[\x20-\x7E]+$/.test(value)) {
        const cause = value === '' ? 'is not set' : 'is not one line of ASCII text';
        throw new SheafError('BAD_INPUT', `${user} needs the variable ${name}, which ${cause}`);
      }
      this.keep(name, value);
    }
    for (const [name, value] of Object.entries(headers)) {
      if (value === '') {
        const message = `the source's header ${name} is not kept in the store; run with its sheaf.yaml, or write the value there as \${VARIABLE}`;
        throw new SheafError('BAD_INPUT', message);
      }
      if (mayBeLiteralSecret(name, value) && ABOUT_CREDENTIALS.test(name)) {
        this.keep(`header ${name}`, value.replace(/^\w+ /, ''));
      }
    }
    const filled = Object.entries(headers).map(([name, text]) => [name, this.fill(text)] as const);
    this.headers = Object.fromEntries(filled);
  }

  private keep(name: string, value: string): void {
    this.variables.set(name, value);
    keepSecret(value);
    keepSecret(encodeURIComponent(value));
  }

  /** Those that are long enough to be recognised in other text. */
  get values(): string[] {
    return [...this.variables.values()].filter(({ length }) => length >= SHORTEST_SECRET);
  }

  /** Only for the operator's own text: a partner must not be able to ask for a variable. */
  fill(text: string, encode = (value: string): string => value): string {
    return text.replace(VARIABLE, (_, name: string) => encode(this.variables.get(name) ?? ''));
  }

  /** An API often repeats the key in its link to the next page. */
  conceal(text: string): Concealed {
    let parts: Concealed = [text];
    for (const [variable, value] of this.variables) {
      for (const isEncoded of [true, false]) {
        const secret = isEncoded ? encodeURIComponent(value) : value;
        parts = parts.flatMap<Concealed[number]>((part) =>
          typeof part === 'string'
            ? part
                .split(secret)
                .flatMap((each) => [{ variable, isEncoded }, each])
                .slice(1)
            : part,
        );
      }
    }
    return parts;
  }

  reveal(parts: Concealed): string {
    const textOf = (part: Concealed[number]): string => {
      if (typeof part === 'string') return part;
      const value = this.variables.get(part.variable) ?? '';
      return part.isEncoded ? encodeURIComponent(value) : value;
    };
    return parts.map(textOf).join('');
  }

  /** Some APIs also repeat it in the addresses within each record. */
  removeFrom(json: string): string {
    let text = json;
    for (const value of this.values) {
      const before = value.length < UNMISTAKABLE ? '=' : '';
      for (const spelling of [JSON.stringify(value).slice(1, -1), encodeURIComponent(value)]) {
        text = text.replaceAll(before + spelling, before + HIDDEN);
      }
    }
    return text;
  }
}
