import { anyXmlReader } from '../../formats/any-xml/index.js';
import { XML, type Original } from '../../formats/original.js';
import { problemOf } from '../../formats/selectors/xpath.js';
import { nearest } from '../../model/nearest.js';
import { placeOfSelector, selectorsOf, type SourceSettings } from '../../model/source.js';
import { SelectorMistake } from './selector-mistake.js';

const MOST_NAMES = 1000;

/** Only the first records are searched for names. */
const MOST_SAMPLES = 20;

/** The local name of an element, or of an attribute, in a text of XML. */
const NAME_IN_XML = /<(?:[\w.-]+:)?([\p{L}_][\p{L}\d_.-]*)|\s(?:[\w.-]+:)?([\w.-]{1,100})=["']/gu;

/** The same in a selector, where a function's name and a prefix are none. */
const NAME_IN_XPATH = /(?<![\p{L}\d_.$-])[\p{L}_][\p{L}\d_.-]*(?![\p{L}\d_.:(-])/gu;

/**
 * Tells the operator of mistakes in XPath selectors. The configuration cannot: until a run meets
 * its first XML, a selector may as well be a column's heading.
 */
export class SelectorCheck {
  private readonly selectors: string[];
  private isChecked = false;
  /** Those that have found nothing in any record. Absent until one has been read. */
  private idle: string[] | undefined;
  private readonly names = new Set<string>();
  private samples = 0;

  constructor(private readonly settings: SourceSettings) {
    this.selectors = selectorsOf(settings);
  }

  /** Throws if the selectors can work on no record like this one. */
  check({ mediaType, reader, header }: Original): void {
    if (this.isChecked || mediaType !== XML) return;
    const { settings } = this;
    if (reader === anyXmlReader.name && !header && settings.id === undefined) {
      const place = placeOfSelector(settings, settings.records ?? '');
      const message = `${place}records of no known format need an identifier: add a line such as id: "@id", with the XPath that selects it`;
      throw new SelectorMistake(message);
    }
    for (const selector of this.selectors) {
      const problem = problemOf(selector, settings.namespaces);
      if (problem === undefined) continue;
      const place = placeOfSelector(settings, selector);
      throw new SelectorMistake(
        `${place}the selector "${selector}" cannot be used on XML: ${problem}`,
      );
    }
    this.isChecked = true;
  }

  note(original: Original, idleSelectors: string[] | undefined): void {
    if (!idleSelectors) return;
    this.idle = this.idle?.filter((each) => idleSelectors.includes(each)) ?? idleSelectors;
    if (this.idle.length === 0 || ++this.samples > MOST_SAMPLES) return;
    for (const [, element, attribute] of original.text.matchAll(NAME_IN_XML)) {
      if (this.names.size < MOST_NAMES) this.names.add(element ?? attribute ?? '');
    }
  }

  get warnings(): string[] {
    return (this.idle ?? []).map(
      (selector) =>
        `${placeOfSelector(this.settings, selector)}the selector "${selector}" found nothing in any record.${this.hintFor(selector)}`,
    );
  }

  private hintFor(selector: string): string {
    const used = selector.replace(/"[^"]*"|'[^']*'/g, '').match(NAME_IN_XPATH) ?? [];
    const unknown = used.filter((name) => !this.names.has(name));
    if (unknown.length === 0)
      return ' A path starts from the record, and a name in a namespace needs a prefix from namespaces.';
    const meant = unknown.map((name) => nearest(name, [...this.names])).find(Boolean);
    return meant === undefined ? '' : ` Did you mean ${meant}?`;
  }
}
