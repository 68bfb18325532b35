import type { ReactNode } from 'react';
import type { QuarantineEntryQuery } from '../../api/operations.generated.js';
import type { Notice } from '../../state/notice.js';
import { unsavedEdits } from '../../state/unsaved-edits.js';
import type { Entered } from '../../ui/form.js';
import { ActionButton } from '../action-button.js';
import { ReasonField } from '../fields.js';
import { resolve } from './resolutions.js';
import { XmlEditor } from './xml-editor.js';

interface Props {
  entry: QuarantineEntryQuery['admin']['quarantineEntry'];
}

/** Opens the editor. It opens by itself when there are edits from before signing in again. */
export function CorrectButton({ entry }: Props): ReactNode {
  const { id, source, correction } = entry;
  // A correction that was reopened is mended, not made anew. The faults are the partner's.
  const [raw, faults] = correction ? [correction, []] : [entry.raw, entry.faults];
  const isXml = raw.trimStart().startsWith('<');
  const revision = (): number => unsavedEdits.get(id)?.revision ?? entry.revision;
  const correct = async (entered: Entered): Promise<Notice> => {
    const filter = { ids: [id], source, revision: revision() };
    const outcome = await resolve({ filter, xml: entered('xml'), reason: entered('reason') }, 1);
    unsavedEdits.delete(id);
    return outcome;
  };
  const mayClose = (): boolean => {
    if (unsavedEdits.has(id) && !confirm('Close the editor and lose your edits?')) return false;
    unsavedEdits.delete(id);
    return true;
  };
  return (
    <ActionButton
      label={isXml ? 'Correct the XML' : 'Correct the record'}
      title="Correct this record"
      effect="Your version is published in place of the partner’s, if it passes the same checks."
      startsOpen={unsavedEdits.has(id)}
      mayClose={mayClose}
      act={correct}
    >
      <XmlEditor
        initialText={() => unsavedEdits.get(id)?.xml ?? raw}
        label={isXml ? 'The record’s XML' : 'The record’s text'}
        faults={faults}
        onEdit={(xml) => unsavedEdits.set(id, { xml, revision: revision() })}
      />
      <ReasonField />
    </ActionButton>
  );
}
