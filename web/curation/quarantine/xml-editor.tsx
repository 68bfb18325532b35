import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { RefusedFragment } from '../../api/operations.generated.js';
import { FaultList } from './fault-list.js';

interface Props {
  label: string;
  initialText: () => string;
  faults: RefusedFragment['faults'];
  onEdit: (text: string) => void;
}

/** The field `xml`. It has no line numbers, so the caret starts at the first fault with a place. */
export function XmlEditor({ label, initialText, faults, onEdit }: Props): ReactNode {
  const [initial] = useState(initialText);
  const editor = useRef<HTMLTextAreaElement>(null);
  const { line, column } = faults.find((fault) => fault.line) ?? {};
  useEffect(() => {
    if (!editor.current || !line) return;
    const above = editor.current.value.split('\n', line - 1);
    const caret = above.reduce((sum, text) => sum + text.length + 1, (column ?? 1) - 1);
    editor.current.setSelectionRange(caret, caret);
  }, [line, column]);
  return (
    <>
      <FaultList faults={faults} />
      <textarea
        ref={editor}
        name="xml"
        aria-label={label}
        defaultValue={initial}
        onChange={({ target }) => onEdit(target.value)}
        spellCheck={false}
        required
      />
    </>
  );
}
