import { withholder } from '../../model/withhold.js';
import { children, collapse, rawText, type XmlElement } from '../../xml/tree.js';
import { holdsNoText } from './content-model.js';
import type { Dialect } from './dialect.js';
import { addressOf, isMediumLink, LOCATORS } from './media.js';
import { prune } from './prune.js';
import { collapseInside } from './white-space.js';

/** Takes out the links to withheld media, and their addresses wherever else they stand. */
export function withholdMedia(root: XmlElement, dialect: Dialect, withheld: string[]): void {
  if (withheld.length === 0) return;
  const gated = withholder(withheld);
  const exact = new Set(withheld);
  const leadsThere = (link: XmlElement): boolean => {
    const address = addressOf(link);
    return address !== undefined && (exact.has(address) || gated.mentions(address));
  };

  const redact = (element: XmlElement): void => {
    const isLink = leadsThere(element);
    element.attributes = Object.fromEntries(
      Object.entries(element.attributes).filter(
        ([name, value]) => !gated.mentions(collapse(value)) && !(isLink && name.endsWith('href')),
      ),
    );
    children(element).forEach(redact);
    element.children = element.children.map((node) =>
      typeof node === 'string' ? gated.redact(collapseInside(node)) : node,
    );
    if (holdsNoText(element.local, dialect)) return;
    // Inline markup or a CDATA section may divide an address.
    const whole = collapseInside(rawText(element));
    if (gated.mentions(whole)) element.children = [gated.redact(whole)];
  };

  const needsAddress = (link: XmlElement): boolean =>
    isMediumLink(link) || LOCATORS.has(link.local);
  prune(root, dialect, (link) => needsAddress(link) && leadsThere(link));
  redact(root);
}
