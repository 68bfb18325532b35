import { JSON_LIMITS, parseIfValid, type Json } from '../../formats/json/parse.js';
import type { RecordsPlan } from '../../formats/json/path.js';
import { inMiB } from '../../xml/limits.js';
import { KEPT_SIZE, peekText } from '../files/text-file.js';
import { JsonError, REMARK, Scanner, type JsonText } from './scanner.js';

/** JSON Lines is told by its content, since such files are often named `.json`. */
function startsAsLines(start: string): boolean {
  const [first = '', second = ''] = start.trimStart().split(/\n\s*/, 2);
  return (
    first.startsWith('{') && second.startsWith('{') && !/[[{,:]/.test(first.trimEnd().slice(-1))
  );
}

async function* linesOf(pieces: AsyncIterable<string>): AsyncGenerator<JsonText> {
  let [text, line] = ['', 1];
  const ended = (): JsonText =>
    text.length > JSON_LIMITS.recordSize
      ? { text: text.slice(0, KEPT_SIZE), line, isCut: true }
      : { text: text.trim(), line };
  for await (const piece of pieces) {
    for (const [index, part] of piece.split('\n').entries()) {
      if (index > 0) {
        yield ended();
        [text, line] = ['', line + 1];
      }
      if (text.length <= JSON_LIMITS.recordSize) text += part;
    }
  }
  yield ended();
}

/** One file or one page of JSON, from which the records are taken as they come. */
export class JsonDocument {
  /** The place that `records` names is there, even if it is empty. */
  isFound = false;
  /** How many values stand in that place, whether or not a filter takes them. */
  listed = 0;
  private outline = '';

  constructor(private readonly plan: RecordsPlan) {}

  /** The document with only the last of its listed values: enough to find the next page. */
  get envelope(): Json | undefined {
    return parseIfValid(this.outline);
  }

  /** Throws `JsonError` where the text cannot be read any further. */
  async *records(text: AsyncGenerator<string>): AsyncGenerator<JsonText> {
    const [start, whole] = await peekText(
      text,
      (seen) =>
        seen.length > JSON_LIMITS.recordSize || /^(?:\[|[^\n]*\n\s*\S)/.test(seen.trimStart()),
    );
    if (startsAsLines(start)) {
      for await (const line of linesOf(whole))
        if (line.text !== '' && !REMARK.test(line.text)) yield* this.recordsOfLine(line);
      return;
    }
    const scanner = new Scanner(whole);
    do {
      const first = await scanner.peekPastRemarks();
      if (first !== '{' && first !== '[') throw scanner.unexpected(first, '{ or [');
      this.outline = '';
      yield* this.descend(scanner, this.plan.keys);
    } while ((await scanner.peekPastRemarks()) !== '');
  }

  private async *recordsOfLine(line: JsonText): AsyncGenerator<JsonText> {
    const { keys, unit } = this.plan;
    this.outline = '';
    const isRecord = keys.length === 0 && unit === 'items';
    // A broken line goes on as it is, to the quarantine.
    if (isRecord || line.isCut || parseIfValid(line.text) === undefined) {
      this.isFound = true;
      this.listed++;
      yield line;
    } else yield* this.descend(new Scanner([line.text].values(), line.line), keys);
  }

  private keep(text: string): void {
    if (this.outline.length <= 2 * JSON_LIMITS.recordSize) this.outline += text;
  }

  /** Pauses before each value of an array or an object, and gives its key if it has one. */
  private async *members(scanner: Scanner): AsyncGenerator<string | undefined> {
    const end = (await scanner.skip('[')) ? ']' : '}';
    if (end === '}') await scanner.skip('{');
    while (!(await scanner.skip(end))) {
      const key = end === '}' ? parseIfValid((await scanner.value()).text) : undefined;
      if (end === '}' && (typeof key !== 'string' || !(await scanner.skip(':')))) {
        throw scanner.unexpected(await scanner.peek(), 'a key in quotation marks and a colon');
      }
      yield typeof key === 'string' ? key : undefined;
      const next = await scanner.peek();
      // Two records with no comma between them are both whole.
      if (end === ']' && next === '{') continue;
      if (next !== end && !(await scanner.skip(','))) throw scanner.unexpected(next, `, or ${end}`);
    }
  }

  private async *descend(scanner: Scanner, [key, ...inner]: string[]): AsyncGenerator<JsonText> {
    if (key === undefined) {
      yield* this.listedRecords(scanner);
      return;
    }
    if ((await scanner.peek()) !== '{') {
      await this.passOver(scanner);
      return;
    }
    let separator = '';
    this.keep('{');
    for await (const name of this.members(scanner)) {
      this.keep(`${separator}${JSON.stringify(name)}:`);
      separator = ',';
      if (name === key) yield* this.descend(scanner, inner);
      else await this.passOver(scanner);
    }
    this.keep('}');
  }

  private async passOver(scanner: Scanner): Promise<void> {
    const { text } = await scanner.value();
    this.keep(parseIfValid(text) === undefined ? 'null' : text);
  }

  private async *listedRecords(scanner: Scanner): AsyncGenerator<JsonText> {
    const { unit } = this.plan;
    const first = await scanner.peek();
    // An API may give null for an empty list.
    this.isFound ||= first === '[' || first === '{' || first === 'n';
    if (first !== '[' && first !== '{') await this.passOver(scanner);
    else if (unit === 'whole' || (unit === 'items' && first === '{')) {
      const whole = await scanner.value();
      if (whole.isCut && unit === 'whole') {
        throw new JsonError(
          `this kind of "records" is for a document of up to ${inMiB(JSON_LIMITS.recordSize)}; give the keys that lead to the records, as in $.data.items[*]`,
        );
      }
      this.keep(whole.text);
      const records = this.recordsIn(whole);
      this.listed += records.length;
      yield* records;
    } else {
      let last = '';
      for await (const key of this.members(scanner)) {
        const member = await (key === undefined ? scanner.item() : scanner.value());
        this.listed++;
        if (key === undefined) last = member.text;
        yield* this.recordsIn(member);
      }
      this.keep(parseIfValid(last) === undefined ? '[]' : `[${last}]`);
    }
  }

  private recordsIn(unit: JsonText): JsonText[] {
    const { recordsIn } = this.plan;
    const isSelectedArray = this.plan.unit === 'members' && unit.text.startsWith('[');
    const value = recordsIn || isSelectedArray ? parseIfValid(unit.text) : undefined;
    if (value === undefined) return [unit];
    const records = recordsIn?.(value) ?? [value].flat();
    return records.map((record) =>
      record === value ? unit : { text: JSON.stringify(record, null, 2), line: unit.line },
    );
  }
}
