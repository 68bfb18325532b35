import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { asApiError } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import type { Notice } from '../state/notice.js';
import { Form, type Entered } from '../ui/form.js';

interface Props {
  /** On the button that opens the dialog, and on the one that confirms it. */
  label: string;
  title: string;
  /** What will happen. */
  effect: string;
  tone?: 'primary' | 'danger';
  act: (entered: Entered) => Promise<Notice>;
  /** The fields that `act` reads. */
  children?: ReactNode;
}

function Dialog(props: Props & { onClose: () => void }): ReactNode {
  const { label, title, effect, tone = 'primary', act, children, onClose } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const { run, busy, error } = useAction();
  useEffect(() => dialog.current?.showModal(), []);
  const confirm = async (entered: Entered): Promise<Notice> => {
    const outcome = await act(entered).catch((failure: unknown): Notice => {
      if (dialog.current?.open) throw failure;
      // Closed while it worked, the dialog can no longer tell.
      return { text: `“${title}” failed.`, warnings: [asApiError(failure).message] };
    });
    dialog.current?.close();
    return outcome;
  };
  return (
    <dialog ref={dialog} aria-labelledby={id} aria-describedby={`${id}-effect`} onClose={onClose}>
      <Form className="stack tight" onEnter={(entered) => void run(() => confirm(entered))}>
        <h2 id={id}>{title}</h2>
        <p id={`${id}-effect`}>{effect}</p>
        {children}
        {error && (
          <p className="message bad" role="alert">
            {error.message}
          </p>
        )}
        <div className="row end">
          <button type="button" onClick={() => dialog.current?.close()}>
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
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        className={props.tone === 'primary' ? 'primary' : undefined}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        {props.label}
      </button>
      {open && <Dialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
