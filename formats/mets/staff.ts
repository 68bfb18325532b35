import { text, type XmlElement } from '../../xml/tree.js';
import { isDepositLog } from '../dc/staff-text.js';
import { isPublic } from './files.js';
import { isDepositLicence } from './rights.js';

/** Files that are not published, the deposit licence, and the records of how the files were handled. */
export function isForStaff(element: XmlElement): boolean {
  const { local } = element;
  if (local === 'file') return !isPublic(element);
  if (local === 'mdWrap') return isDepositLicence(element);
  // PREMIS repeats the address of each file, whatever its bundle.
  if (local === 'objectIdentifier' || /provenance$/i.test(local)) return true;
  return local === 'description' && isDepositLog(text(element) ?? '');
}
