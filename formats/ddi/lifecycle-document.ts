import { Repeats } from '../../model/expansion.js';
import { appendTo, distinct, isDefined } from '../../model/lists.js';
import { attribute, children, first, select, text, type XmlElement } from '../../xml/tree.js';
import { languagesIn, prose, type LanguageOf } from './text.js';

export interface Tagged {
  value: string;
  language: string;
}

/** 3.1 identifies an object by attributes, and later versions by children. */
function identity(
  element: XmlElement,
  part: 'URN' | 'ID' | 'Agency' | 'Version',
): string | undefined {
  return text(first(element, part)) ?? attribute(element, part.toLowerCase());
}

export function identifierOf(element: XmlElement): string | undefined {
  return identity(element, 'URN') ?? identity(element, 'ID');
}

/** The same in every version of the object. A URN ends in the ID and the version. */
export function idOf(element: XmlElement): string | undefined {
  return identity(element, 'ID') ?? identity(element, 'URN')?.split(':').at(-2);
}

/** In a URN, the ID may follow that of its scheme, after a dot. */
function namesOf(element: XmlElement): string[] {
  const id = identity(element, 'ID') ?? idOf(element)?.split('.').at(-1);
  return [identity(element, 'URN'), id].filter(isDefined);
}

/** What a reference says of the object that it is for. */
interface Target {
  names: string[];
  kinds: string[];
  Agency?: string;
  Version?: string;
}

/** One DDI 3 document, in which an object may stand where it is used or be referred to. */
export class LifecycleDocument {
  readonly languageOf: LanguageOf;
  private readonly byLocalName = new Map<string, XmlElement[]>();
  private readonly indexes = new Map<string, Map<string, XmlElement[]>>();
  private readonly resolved = new Map<string, XmlElement | undefined>();
  private readonly repeats = new Repeats();

  constructor(
    readonly root: XmlElement,
    defaultLanguage?: string,
  ) {
    this.languageOf = languagesIn(root, defaultLanguage);
    this.visit(root);
  }

  all(local: string): XmlElement[] {
    return this.byLocalName.get(local) ?? [];
  }

  /** IDs need only be unique within a scheme, so the caller says which kinds of object it wants. */
  resolve(reference: XmlElement | undefined, ...kinds: string[]): XmlElement | undefined {
    if (!reference) return undefined;
    const stated = text(first(reference, 'TypeOfObject'));
    const wanted = stated && kinds.includes(stated) ? [stated] : kinds;
    const [Agency, Version] = [identity(reference, 'Agency'), identity(reference, 'Version')];
    const target: Target = { names: namesOf(reference), kinds: wanted, Agency, Version };
    // Thousands of references may name an object that the document has as many times.
    const key = JSON.stringify(target);
    if (!this.resolved.has(key)) this.resolved.set(key, this.find(target));
    return this.resolved.get(key);
  }

  private find(target: Target): XmlElement | undefined {
    const candidates = target.names.flatMap((name) =>
      target.kinds.flatMap((kind) => this.repeats.counted(this.index(kind).get(name) ?? [])),
    );
    const agreeing = (part: 'Agency' | 'Version') => (candidate: XmlElement) => {
      const [asked, found] = [target[part], identity(candidate, part)];
      return !asked || !found || asked === found;
    };
    const ofAgency = candidates.filter(agreeing('Agency'));
    return ofAgency.find(agreeing('Version')) ?? ofAgency[0];
  }

  /** Call it before reading an object that was referred to, since thousands may refer to a large one. */
  countVisit(element: XmlElement | undefined): void {
    for (const child of this.repeats.counted(children(element))) this.countVisit(child);
  }

  /** Like `select`, but a step such as `Archive` also follows an `ArchiveReference`. */
  follow(from: XmlElement | undefined, path: string): XmlElement[] {
    let reached = from ? [from] : [];
    for (const step of path.split('/')) {
      const next = reached.flatMap((element) => [
        ...children(element, step),
        ...children(element, `${step}Reference`).map((reference) => this.resolve(reference, step)),
      ]);
      reached = distinct(next.filter(isDefined));
    }
    return reached;
  }

  /** The texts at a path. 3.1 mostly has them in the element, later versions one level below. */
  texts(from: XmlElement | XmlElement[] | undefined, path: string): Tagged[] {
    return [from ?? []]
      .flat()
      .flatMap((element) => select(element, path))
      .flatMap((element) => {
        const inner = children(element).filter(({ local }) => /^(?:String|Content)$/.test(local));
        return inner.length > 0 ? inner : [element];
      })
      .flatMap((element) => {
        const value = prose(element);
        return value ? { value, language: this.languageOf(element) } : [];
      });
  }

  private visit(element: XmlElement): void {
    appendTo(this.byLocalName, element.local, element);
    for (const child of element.children) if (typeof child !== 'string') this.visit(child);
  }

  private index(kind: string): Map<string, XmlElement[]> {
    let index = this.indexes.get(kind);
    if (index) return index;
    this.indexes.set(kind, (index = new Map<string, XmlElement[]>()));
    for (const element of this.all(kind)) {
      for (const name of namesOf(element)) appendTo(index, name, element);
    }
    return index;
  }
}

/** Gives the first text in a language, else the first of all. */
export function byLanguage(texts: Tagged[]): (language: string) => string | undefined {
  const firsts = new Map(texts.toReversed().map(({ language, value }) => [language, value]));
  return (language) => firsts.get(language) ?? texts[0]?.value;
}
