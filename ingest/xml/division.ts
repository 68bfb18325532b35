import type { Divider, DivisionRules } from '../../formats/format.js';
import { children, type XmlElement } from '../../xml/tree.js';
import { Spool } from '../run/spool.js';

/** The characters of a root that are held as a tree. Past that, its children wait in a spool. */
const MOST_IN_MEMORY = 1024 * 1024;

/** A root that may hold many records. They are known only at its end, as any may refer forwards. */
export class Division {
  readonly spool = new Spool<string>();
  private divider: Divider | undefined;
  private count: number | undefined;
  private hasDetached = false;

  constructor(
    private readonly rules: DivisionRules,
    private readonly root: XmlElement,
  ) {}

  /** Whether this element, which is starting, must be left out of the tree and given to `add`. */
  detaches({ parent, contentStart }: XmlElement): boolean {
    const detaches = parent === this.root && contentStart - parent.contentStart > MOST_IN_MEMORY;
    this.hasDetached ||= detaches;
    return detaches;
  }

  add(child: XmlElement): void {
    this.started().add(child);
    this.root.children = [];
  }

  /** After damage, the last child in the tree may not be whole, and is read again. */
  dropUnsureChild(): void {
    if (!this.hasDetached) this.root.children = children(this.root).slice(0, -1);
  }

  private started(): Divider {
    if (this.divider) return this.divider;
    const divider = this.rules.divider(this.root, this.spool);
    for (const child of children(this.root)) divider.add(child);
    return (this.divider = divider);
  }

  /** Ask only once the root has ended. */
  get isEmpty(): boolean {
    return this.divider?.isEmpty ?? (this.count ??= this.rules.count(this.root)) === 0;
  }

  /** Undefined when the root is one record as it stands. */
  records(): ReturnType<Divider['records']> | undefined {
    const isOne = !this.divider && (this.count ??= this.rules.count(this.root)) === 1;
    return isOne ? undefined : this.started().records();
  }
}
