import type { ReactNode } from 'react';
import { ApiError, request } from '../../api/client.js';
import {
  DiscardDocument,
  ResolveDocument,
  type QuarantineFilter,
  type ResolveMutationVariables,
} from '../../api/operations.generated.js';
import type { Notice } from '../../state/notice.js';
import { counted, joined } from '../../text/format.js';
import { ActionButton } from '../action-button.js';
import { ReasonField, statementIn, StatementField } from '../fields.js';

/** Tells of the entries that an action passed over because they are no longer what was shown. */
function passedOver(shown: number, done: number): string[] {
  if (done >= shown) return [];
  const entries = counted(shown - done, 'entry was', 'entries were');
  return [`${entries} left alone, having changed or gone since you saw the list.`];
}

/** `shown` is the number of entries that the curator confirmed. */
export async function resolve(variables: ResolveMutationVariables, shown: number): Promise<Notice> {
  const { received, quarantined, error, warnings } = (await request(ResolveDocument, variables))
    .resolveQuarantine;
  if (error) throw new ApiError(error);
  // A correction that is refused stays in its dialog, so that the curator's edits are not lost.
  if (variables.xml && received === quarantined) {
    throw new ApiError(`The record is still refused: ${warnings.join('; ')}`);
  }
  const text = joined(
    [
      `Released ${counted(received - quarantined, 'record')}.`,
      quarantined > 0 && `${counted(quarantined, 'stays', 'stay')} in the quarantine.`,
    ],
    ' ',
  );
  return { text, warnings: [...passedOver(shown, received), ...warnings] };
}

interface Props {
  filter: QuarantineFilter;
  count: number;
  lacksRights: boolean;
  onDone?: () => void;
}

/** What can be done to any number of entries at once. */
export function Resolutions({ filter, count, lacksRights, onDone }: Props): ReactNode {
  const records = counted(count, 'record');
  return (
    <>
      {lacksRights && (
        <ActionButton
          label="Set rights"
          tone="primary"
          title={`Set the rights of ${records}`}
          effect="Each is published under this statement, also after later harvests. An open statement makes its media public."
          act={(entered) =>
            resolve({ filter, rights: statementIn(entered), reason: entered('reason') }, count)
          }
          onDone={onDone}
        >
          <StatementField />
          <ReasonField />
        </ActionButton>
      )}
      <ActionButton
        label="Check again"
        title={`Check ${records} again`}
        effect="What now passes is published, and the rest stays here. Each source keeps the rights policy of its last run: to apply a change in sheaf.yaml, run “sheaf reprocess”."
        act={() => resolve({ filter }, count)}
        onDone={onDone}
      />
      <ActionButton
        label="Discard"
        tone="danger"
        title={`Discard ${records}`}
        effect="Each leaves the quarantine unpublished, and comes back only if the partner changes it."
        act={async () => {
          const { discardQuarantine } = await request(DiscardDocument, { filter });
          const text = `Discarded ${counted(discardQuarantine, 'record')}.`;
          return { text, warnings: passedOver(count, discardQuarantine) };
        }}
        onDone={onDone}
      />
    </>
  );
}
