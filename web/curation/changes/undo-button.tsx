import type { ReactNode } from 'react';
import { request } from '../../api/client.js';
import { UndoDocument, type KeptRunFragment } from '../../api/operations.generated.js';
import type { Notice } from '../../state/notice.js';
import { counted, number } from '../../text/format.js';
import type { Entered } from '../../ui/form.js';
import { ActionButton } from '../action-button.js';
import { ReasonField } from '../fields.js';

export function UndoButton({ source, kept }: { source: string; kept: KeptRunFragment }): ReactNode {
  const { run } = kept;
  const act = async (entered: Entered): Promise<Notice> => {
    const { undo } = await request(UndoDocument, { source, run, reason: entered('reason') });
    if (undo.alreadyUndone) return { text: `Run ${run} had been undone already.` };
    return {
      text: `Undid run ${run}: restored ${counted(undo.restored, 'record')} and removed ${number(undo.removed)}.`,
      warnings: undo.warnings,
    };
  };
  return (
    <ActionButton
      label={kept.undo === 'INTERRUPTED' ? 'Finish the undo' : 'Undo this run'}
      title={`Undo run ${run} of ${source}`}
      effect={`Records get their earlier versions back, and the ${number(kept.created)} that the run created are deleted. Rulings stay, and so does whatever the partner has restricted or a later run has changed. The same versions are refused if they come again.`}
      tone="danger"
      act={act}
    >
      <ReasonField />
    </ActionButton>
  );
}
