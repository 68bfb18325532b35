import { dirname } from 'node:path';
import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type Document,
} from 'yaml';
import type { SheafError } from '../model/errors.js';
import { mistake, quoted, readValue, type Given } from './given.js';
import { suggestion } from '../model/nearest.js';
import type { ValueType } from './values.js';
import { BACKSLASH_ADVICE, syntaxError } from './yaml-errors.js';

interface YamlFile {
  name: string;
  document: Document;
  lines: LineCounter;
}

/** Far above real use. It ends merges (`<<`) that include themselves or multiply. */
const MOST_MERGES = 100;

/** Text copied from a web page has no-break spaces where YAML needs plain ones. */
const withPlainSpaces = (text: string): string =>
  text.replace(/^[ \u00a0]+|[:-]\u00a0+/gm, (found) => found.replaceAll('\u00a0', ' '));

/** A key of a YAML file with its value, which knows its line for messages. */
export class YamlEntry {
  private readonly node: unknown;

  private constructor(
    private readonly file: YamlFile,
    node: unknown,
    /** The key, as written. */
    readonly name: string,
    private readonly offset: number,
  ) {
    this.node = isAlias(node) ? node.resolve(file.document) : node;
    if (isAlias(node) && !this.node) throw this.mistake(`no anchor is named ${node.source}`);
  }

  static parse(text: string, name: string): YamlEntry {
    const lines = new LineCounter();
    // The failsafe schema leaves every scalar a string: `no` is Norwegian, and `2.0` is not 2.
    const options = { schema: 'failsafe', lineCounter: lines, prettyErrors: false } as const;
    const plain = withPlainSpaces(text);
    const document = parseDocument(plain, options);
    const [error] = document.errors;
    if (error) {
      const { offset, cause } = syntaxError(plain, document, error);
      throw mistake(`${name}:${lines.linePos(offset).line}`, `not valid YAML: ${cause}`);
    }
    return new YamlEntry({ name, document, lines }, document.contents, '', 0);
  }

  /** The key as Sheaf spells its own. */
  get key(): string {
    return this.name.toLowerCase();
  }

  get line(): string {
    return `${this.file.name}:${this.file.lines.linePos(this.offset).line}`;
  }

  private get place(): string {
    return this.name === '' ? this.line : `${this.line}: ${this.name}`;
  }

  /** Nothing follows the key, or YAML's null does. */
  get isEmpty(): boolean {
    const { node } = this;
    if (!isScalar(node)) return !node;
    return node.type === 'PLAIN' && /^(|~|null)$/i.test(String(node.value));
  }

  /** A text or a list follows the key, and no further keys. */
  get isValue(): boolean {
    return !this.isEmpty && !isMap(this.node);
  }

  mistake(cause: string): SheafError {
    return mistake(this.place, cause);
  }

  unknownKey(valid: readonly string[]): SheafError {
    const hint = suggestion(this.name, valid) || ` The keys here are ${valid.join(', ')}.`;
    return mistake(this.line, `unknown key ${quoted(this.name)}.${hint}`);
  }

  /** Merged keys come first, so that a later entry of the same name overrides them. */
  entries(budget = { merges: MOST_MERGES }): YamlEntry[] {
    if (this.isEmpty) return [];
    if (!isMap(this.node)) throw this.mistake('expected lines of "key: value"');
    const all = this.node.items.map(({ key, value }) => {
      if (!isScalar(key)) throw this.mistake('expected plain text for each key');
      return new YamlEntry(this.file, value, String(key.value).trim(), key.range?.[0] ?? 0);
    });
    const merges = all.filter(({ name }) => name === '<<').flatMap((merge) => merge.items());
    budget.merges -= merges.length;
    if (budget.merges < 0) throw this.mistake(`more than ${MOST_MERGES} merges`);
    const merged = merges.flatMap((merge) => merge.entries(budget));
    return [...merged, ...all.filter(({ name }) => name !== '<<')];
  }

  /** The items of a list. One value alone is a list of one. */
  items(): YamlEntry[] {
    if (!isSeq(this.node)) return this.isEmpty ? [] : [this];
    return this.node.items.map((item) => {
      const offset = isNode(item) ? item.range?.[0] : undefined;
      return new YamlEntry(this.file, item, this.name, offset ?? this.offset);
    });
  }

  /** As written, with any spaces inside its quotes. */
  text(): string {
    if (this.isEmpty) return '';
    if (!isScalar(this.node)) {
      throw this.mistake(`expected one value, got ${isSeq(this.node) ? 'a list' : 'more keys'}`);
    }
    const text = String(this.node.value);
    // "C:\temp\new" is valid YAML, with a tab and a line break in it.
    const isPath = /(?:paths?|^store)$/.test(this.key);
    if (isPath && this.node.type === 'QUOTE_DOUBLE' && /\p{Cc}/u.test(text)) {
      throw this.mistake(BACKSLASH_ADVICE);
    }
    return text;
  }

  read<T>(type: ValueType<T>): T {
    return readValue(type, this.text(), this.place, dirname(this.file.name));
  }

  readKey<T>(type: ValueType<T>): T {
    return readValue(type, this.name, this.line, dirname(this.file.name));
  }

  given(list: boolean): Given {
    const texts = (list ? this.items() : [this]).map((entry) => entry.text());
    return { texts, place: this.place, folder: dirname(this.file.name) };
  }
}
