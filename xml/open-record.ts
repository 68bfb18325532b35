import { Damage } from './damage.js';
import type { Layout } from './events.js';
import { XML_LIMITS } from './limits.js';
import type { Cursor, StartTag } from './markup.js';
import { openElement } from './namespaces.js';
import type { XmlElement, XmlNode } from './tree.js';
import type { TextWindow } from './window.js';

/** Most elements have one child, and `push` would reserve room for sixteen more. */
function append(parent: XmlElement, node: XmlNode): void {
  if (parent.children.length === 0) parent.children = [node];
  else parent.children.push(node);
}

/** Builds the tree of the record that is being read, without what the layout skips or detaches. */
export class OpenRecord {
  /** The innermost open element that is not skipped. */
  current: XmlElement;
  /** Its start, once the window has had to move past that. */
  head: string | undefined;
  /** How much of it has been skipped or detached. */
  private cutSize = 0;
  /** How many of its elements are in memory. */
  private elements = 0;
  /** The last of its children that has begun. */
  private child: XmlElement | undefined;
  /** Where the tag before the last kept start tag ended. */
  private beforeCurrent = 0;
  /** Where the skipped subtree starts, and how many of its elements are open. */
  private skipping: { from: number; open: number } | undefined;
  /** The detached elements that are open, each with the two counts as they were when it opened. */
  private readonly detaching: { element: XmlElement; cutSize: number; elements: number }[] = [];

  constructor(
    readonly element: XmlElement,
    readonly firstLine: number,
    private readonly layout: Layout,
  ) {
    this.current = element;
  }

  /** Nothing has been skipped or detached, so its text says the same as its tree. */
  get isWhole(): boolean {
    return this.cutSize === 0 && !this.skipping;
  }

  /** The next end tag ends the record, or a child that is then handed on and cannot be taken back. */
  get needsOwnEndTag(): boolean {
    const { current } = this;
    if (this.skipping) return false;
    if (current === this.element) return true;
    return current === this.child && current === this.detaching.at(-1)?.element;
  }

  /** In a record of very many elements, the one whose end must be in sight before more is parsed. */
  get awaitedName(): string | undefined {
    if (this.elements <= XML_LIMITS.elementsBeforeMeasuring) return undefined;
    return (this.detaching.at(-1) ?? this).element.name;
  }

  /** How much of the text up to `offset` is kept. */
  sizeAt(offset: number): number {
    return (this.skipping?.from ?? offset) - this.element.contentStart - this.cutSize;
  }

  /** `before` is where the tag before this one ended. */
  open(tag: StartTag, cursor: Cursor, before: number): void {
    if (this.skipping) {
      this.skipping.open++;
      return;
    }
    const parent = this.current;
    const element = openElement(tag, parent, cursor);
    const isChild = parent === this.element;
    if (isChild && this.layout.interrupts(element, parent)) {
      throw new Damage(`expected </${parent.name}>`);
    }
    const treatment = this.layout.treat(element);
    if (treatment === 'skip') {
      this.skipping = { from: cursor.offset - tag.name.length, open: 1 };
      if (!isChild) this.skipWrapper(parent, element);
      return;
    }
    this.beforeCurrent = before;
    if (isChild) this.child = element;
    if (treatment === 'keep') append(parent, element);
    else this.detaching.push({ element, cutSize: this.cutSize, elements: this.elements });
    this.elements++;
    this.current = element;
  }

  /** Only its first child shows that a DDI `Fragment` is bulk, and there can be millions. */
  private skipWrapper(wrapper: XmlElement, child: XmlElement): void {
    const { parent } = wrapper;
    const isFirst = wrapper.children.length < 2 && typeof wrapper.children[0] !== 'object';
    if (!isFirst || parent?.children.at(-1) !== wrapper) return;
    if (this.layout.treat({ ...wrapper, children: [child] }) !== 'skip') return;
    const siblings = parent.children;
    siblings.pop();
    this.elements--;
    const gap = siblings.at(-1);
    if (typeof gap === 'string' && gap.trim() === '') siblings.pop();
    const from = typeof siblings.at(-1) === 'string' ? wrapper.contentStart : this.beforeCurrent;
    this.skipping = { from, open: 2 };
    this.current = parent;
  }

  addText(content: string): void {
    if (!this.skipping) append(this.current, content);
  }

  /** Ends the innermost element at `offset`. Tells whether that was the record itself. */
  close(offset: number): boolean {
    const { current: element, skipping } = this;
    if (skipping) {
      if (--skipping.open > 0) return false;
      this.cutSize += offset - skipping.from;
      this.skipping = undefined;
      return false;
    }
    element.end = offset;
    if (element === this.element || !element.parent) return true;
    this.current = element.parent;
    if (this.detaching.length > 0) this.handOnIfDetached(element);
    return false;
  }

  private handOnIfDetached(element: XmlElement): void {
    const before = this.detaching.at(-1);
    if (before?.element !== element) return;
    this.detaching.pop();
    this.elements = before.elements;
    this.cutSize = before.cutSize + element.end - element.contentStart + element.name.length;
    this.layout.detached(element);
  }

  /**
   * After damage: where the children start that it neither has whole nor has handed on. A child in
   * the tree may have been closed by another's end tag, so the last one is not trusted.
   */
  startOfUnread(window: TextWindow, windowStart: number): number | undefined {
    const { element, child } = this;
    if (!child) return element.contentStart;
    if (child.end !== Infinity && !element.children.includes(child)) return child.end;
    return child.contentStart > windowStart ? window.startOfTag(child.contentStart) : undefined;
  }
}
