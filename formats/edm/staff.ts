import { text, type XmlElement } from '../../xml/tree.js';
import { isProvenanceNote } from '../dc/staff-text.js';

/** ESE's text that is not for display, and DSpace's log of a deposit, which crosswalks pass on. */
export function isForStaff(element: XmlElement): boolean {
  const { local, children } = element;
  if (local === 'unstored') return true;
  const isLeaf = children.every((node) => typeof node === 'string');
  return isLeaf && isProvenanceNote(local, text(element) ?? '');
}
