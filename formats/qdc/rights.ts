import type { Description } from '../../model/description.js';
import { restrictingOnly, type Claim, type RightsClaims } from '../../model/rights/claims.js';
import { latestOf } from '../../model/time.js';
import { rightsFrom } from '../dc/rights.js';
import { isForStaff } from './describe.js';
import { embargoOf, isAboutEmbargo, withoutDayOfDeposit } from './embargo.js';
import { DC, nameOf, type Field } from './field.js';

const STATES_RIGHTS = /^(?:rights|accessrights|license)$/;
const ABOUT_RIGHTS = /rights|licen[cs]e/;
const ABOUT_ACCESS = /access(?!ion|ib)|restrict/;

/** Only Dublin Core's own fields can open media. A local or a staff field can still close them. */
export function rightsOfFields(fields: Field[], found: Description): RightsClaims {
  const embargo = embargoOf(fields);
  const resource: Claim[] = [...embargo.claims];
  const access: Claim[] = [];
  for (const field of fields) {
    const { schema, element, value, uri } = field;
    const name = nameOf(field);
    const isAccess = ABOUT_ACCESS.test(name);
    if (!(isAccess || ABOUT_RIGHTS.test(name)) || name.endsWith('holder') || isAboutEmbargo(field))
      continue;
    const claim = uri === undefined || uri === value ? value : { text: value, uri };
    const canOpen = schema === DC && STATES_RIGHTS.test(element) && !isForStaff(field);
    resource.push(canOpen ? claim : restrictingOnly(claim));
    if (isAccess) access.push(claim);
  }
  const rights = rightsFrom(withoutDayOfDeposit(found), resource, access);
  return { ...rights, embargoEnd: latestOf([rights.embargoEnd, embargo.end]) };
}
