import type { ReactNode } from 'react';
import { ApiError, request } from '../../api/client.js';
import {
  DiscardDocument,
  ReopenDocument,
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
  const { resolveQuarantine: review } = await request(ResolveDocument, variables);
  const { received, quarantined, skipped, error, warnings } = review;
  const hidden = review.hidden ?? 0;
  const released = received - quarantined - skipped - hidden;
  if (error) throw new ApiError(error);
  // A correction that is refused stays in its dialog, so that the curator's edits are not lost.
  if (variables.xml && received === quarantined) {
    throw new ApiError(`The record is still refused: ${warnings.join('; ')}`);
  }
  const text = joined(
    [
      (released > 0 || hidden === 0) && `Released ${counted(released, 'record')}.`,
      hidden > 0 &&
        `${counted(hidden, 'record')} left the quarantine, but ${hidden === 1 ? 'is' : 'are'} not public.`,
      skipped > 0 && `A rule skips ${counted(skipped, 'record')}.`,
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
          effect="Each is published under this statement, also after later harvests, unless a takedown, an embargo or a draft hides it. An open statement makes its media public."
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
        effect="Each leaves the quarantine unpublished, and comes back only if the partner changes it or you reopen it."
        act={async (entered) => {
          const { discardQuarantine } = await request(DiscardDocument, {
            filter,
            reason: entered('reason'),
          });
          const text = `Discarded ${counted(discardQuarantine, 'record')}.`;
          return { text, warnings: passedOver(count, discardQuarantine) };
        }}
        onDone={onDone}
      >
        <ReasonField />
      </ActionButton>
    </>
  );
}

/** For entries that were discarded or corrected. */
export function ReopenButton({ filter, count, onDone }: Omit<Props, 'lacksRights'>): ReactNode {
  const stays = filter.status === 'RESOLVED' ? ' Its correction stays until you make another.' : '';
  return (
    <ActionButton
      label="Reopen"
      title={`Reopen ${counted(count, 'entry', 'entries')}`}
      effect={`Each waits in the quarantine again.${stays}`}
      act={async (entered) => {
        const variables = { filter, reason: entered('reason') };
        const { reopenQuarantine: done } = await request(ReopenDocument, variables);
        return {
          text: `Reopened ${counted(done, 'entry', 'entries')}.`,
          warnings: passedOver(count, done),
        };
      }}
      onDone={onDone}
    >
      <ReasonField />
    </ActionButton>
  );
}
