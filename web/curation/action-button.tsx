import { useEffect, useId, useRef, useState, type ReactNode, type SyntheticEvent } from 'react';
import { asApiError } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { refresh } from '../api/use-query.js';
import type { Notice } from '../state/notice.js';
import { Form, type Entered } from '../ui/form.js';
import { ActionError } from '../ui/states.js';

interface Props {
  /** On the button that opens the dialog, and on the one that confirms it. */
  label: string;
  title: string;
  /** What will happen. */
  effect: string;
  tone?: 'primary' | 'danger';
  act: (entered: Entered) => Promise<Notice>;
  onDone?: () => void;
  startsOpen?: boolean;
  /** Asked before Cancel or Escape closes the dialog. */
  mayClose?: () => boolean;
  /** The fields that `act` reads. */
  children?: ReactNode;
}

function Dialog(props: Props & { onClose: () => void }): ReactNode {
  const {
    label,
    title,
    effect,
    tone = 'primary',
    act,
    onDone,
    mayClose,
    children,
    onClose,
  } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const { run, busy, error } = useAction();
  useEffect(() => dialog.current?.showModal(), []);
  const confirm = async (entered: Entered): Promise<Notice> => {
    try {
      const outcome = await act(entered);
      dialog.current?.close();
      onDone?.();
      return outcome;
    } catch (failure) {
      if (dialog.current?.open) throw failure;
      // Closed while it worked, the dialog can no longer tell.
      return { text: `“${title}” failed.`, warnings: [asApiError(failure).message] };
    }
  };
  const cancel = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (busy || (mayClose?.() ?? true)) dialog.current?.close();
  };
  const closed = (): void => {
    onClose();
    // The screen is out of date. Loading it any sooner could remove the dialog with its message.
    if (error?.code === 'CONFLICT') refresh();
  };
  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      aria-describedby={`${id}-effect`}
      onClose={closed}
      onCancel={cancel}
      // A browser lets a page refuse only the first of two `cancel` events in a row.
      onKeyDown={(event) => {
        if (mayClose && event.key === 'Escape') cancel(event);
      }}
    >
      <Form className="stack tight" onEnter={(entered) => void run(() => confirm(entered))}>
        <h2 id={id}>{title}</h2>
        <p id={`${id}-effect`}>{effect}</p>
        {children}
        <ActionError error={error} />
        <div className="row end">
          <button type="button" onClick={cancel}>
            {busy ? 'Close' : 'Cancel'}
          </button>
          <button className={tone} aria-disabled={busy}>
            {busy ? 'Working…' : label}
          </button>
        </div>
      </Form>
    </dialog>
  );
}

/** A change to the store, which is explained and confirmed before it is made. */
export function ActionButton(props: Props): ReactNode {
  // The dialog keeps the props that it opened with, even if the screen behind it is loaded again.
  const [opened, setOpened] = useState(props.startsOpen ? props : undefined);
  return (
    <>
      <button
        className={props.tone === 'primary' ? 'primary' : undefined}
        aria-haspopup="dialog"
        onClick={() => setOpened(props)}
      >
        {props.label}
      </button>
      {opened && <Dialog {...opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
