import type { ReactNode } from 'react';
import type { RightsRule, WholeFragment } from '../api/operations.generated.js';
import { counted, time } from '../text/format.js';
import type { Choose } from '../text/language.js';
import { Badge } from '../ui/badge.js';
import { Facts } from '../ui/facts.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Section } from '../ui/section.js';
import { shown } from './values.js';

const RULES: Record<RightsRule, string> = {
  STATED: 'Stated by the source.',
  MAPPING: 'Read from the source’s own wording.',
  SOURCE_DEFAULT: 'This applies to all of the source’s records that state nothing.',
  RULING: 'Set by a curator of this catalogue.',
  OTHER_SCOPE: 'The statement covers only the description or the physical object.',
  UNSTATED: 'The source gives no standard rights statement. Ask it before any reuse.',
  CLOSED: 'The source limits access to it.',
  RESERVED: 'The source reserves its rights. Ask it before any reuse.',
  NOT_IN_FORCE: 'Its licence has not begun, or has ended.',
  EMBARGO: 'The media are under embargo.',
  MEDIA_TAKEDOWN: 'The media have been taken down.',
  IN_DOUBT: 'The rights are being checked.',
};

export function Rights({ record, choose }: { record: WholeFragment; choose: Choose }): ReactNode {
  const { access, rights, rightsRule, embargoEnd, withheldMediaCount: withheld } = record;
  return (
    <Section title="Rights" card>
      <p className="row">
        {access === 'OPEN' ? (
          <Badge tone="good">Open</Badge>
        ) : (
          <Badge tone="plain">Metadata only</Badge>
        )}
        {rights && <OutsideLink url={rights.uri}>{rights.label}</OutsideLink>}
      </p>
      <p className="muted">
        {rightsRule && RULES[rightsRule]} {embargoEnd && `It ends on ${time(embargoEnd)}. `}
        {withheld > 0 && `${counted(withheld, 'file is', 'files are')} not shown.`}
      </p>
      <Facts narrow facts={[['In the source’s words', shown(choose(record.rightsNotes))]]} />
    </Section>
  );
}
