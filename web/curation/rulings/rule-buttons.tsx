import { useState, type ReactNode } from 'react';
import { request } from '../../api/client.js';
import {
  EmbargoDocument,
  SetRightsDocument,
  TakedownDocument,
} from '../../api/operations.generated.js';
import { Check, Field } from '../../ui/form.js';
import { ActionButton } from '../action-button.js';
import { ReasonField, statementIn, StatementField } from '../fields.js';
import { outcome } from './outcome.js';

interface Props {
  record: { id: string };
  /** What the screen shows of the record. Its rights are set only while that still holds. */
  version: string;
  /** A takedown of its own is in force. */
  isDown: boolean;
}

function TakedownScope(): ReactNode {
  const [isMediaOnly, setMediaOnly] = useState(false);
  return (
    <>
      <Check name="mediaOnly" onChange={({ target }) => setMediaOnly(target.checked)}>
        Only its media: keep the description public
      </Check>
      <p aria-live="polite">
        {isMediaOnly
          ? 'Its media, and those of any components, are withheld at once. The description is not affected.'
          : 'It leaves the catalogue at once, with any components, and harvesters who had it are told that it is deleted.'}
      </p>
    </>
  );
}

export function RuleButtons({ record, version, isDown }: Props): ReactNode {
  return (
    <>
      {!isDown && (
        <ActionButton
          label="Take down"
          tone="danger"
          title="Take this record down"
          effect="No harvest undoes a takedown. It lasts until a curator lifts it."
          act={(entered) => {
            const mediaOnly = entered('mediaOnly') !== undefined;
            return outcome(
              mediaOnly ? 'The media are taken down.' : 'Taken down.',
              request(TakedownDocument, { ...record, mediaOnly, reason: entered('reason') }),
            );
          }}
        >
          <ReasonField />
          <TakedownScope />
        </ActionButton>
      )}
      <ActionButton
        label="Embargo"
        title="Put this record under embargo"
        effect="It is hidden at once, and comes back by itself."
        act={(entered) =>
          outcome(
            'The embargo is set.',
            request(EmbargoDocument, {
              ...record,
              until: entered('until') ?? '',
              reason: entered('reason'),
            }),
          )
        }
      >
        <Field
          label="Until"
          name="until"
          type="date"
          hint="It ends as that day begins, in UTC."
          required
        />
        <ReasonField />
      </ActionButton>
      <ActionButton
        label="Set rights"
        title="Set this record’s rights"
        effect="Your statement stands over the partner’s, also after later harvests. A record that was refused only over its rights leaves the quarantine now, even if it was discarded. An open statement makes the media public."
        act={(entered) =>
          outcome(
            'The rights are set.',
            request(SetRightsDocument, {
              ...record,
              version,
              statement: statementIn(entered),
              reason: entered('reason'),
            }),
          )
        }
      >
        <StatementField />
        <ReasonField />
      </ActionButton>
    </>
  );
}
