import type { ReactNode } from 'react';
import { request } from '../../api/client.js';
import {
  PublishSourceDocument,
  type SourceReportFragment,
} from '../../api/operations.generated.js';
import { searchHref } from '../../search/criteria.js';
import type { Notice } from '../../state/notice.js';
import { counted } from '../../text/format.js';
import type { Entered } from '../../ui/form.js';
import { Link } from '../../ui/link.js';
import { ActionButton } from '../action-button.js';
import { ReasonField } from '../fields.js';

/** On a draft's card: what a draft is, and the two things that can be done with one. */
export function DraftNotice({ source }: { source: SourceReportFragment }): ReactNode {
  const { name, runs } = source;
  const publish = async (entered: Entered): Promise<Notice> => {
    const order = { source: name, reason: entered('reason') };
    const { records, warnings } = (await request(PublishSourceDocument, order)).publishSource;
    return { text: `Published ${name}, with ${counted(records, 'record')}.`, warnings };
  };
  return (
    <div className="message warn spread">
      <p>This source is a draft. It is not public until you publish it.</p>
      {runs.length > 0 && (
        <div className="row">
          <Link className="button" href={searchHref({ draft: name })}>
            Search the draft
          </Link>
          <ActionButton
            label="Publish"
            title={`Publish ${name}`}
            effect="Its records become public now, and harvesters will fetch them. It cannot become a draft again."
            tone="primary"
            act={publish}
          >
            <ReasonField />
          </ActionButton>
        </div>
      )}
    </div>
  );
}
