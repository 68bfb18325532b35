import { useEffect, useRef, type ReactNode } from 'react';
import type { RefusedFragment } from '../../api/operations.generated.js';
import { FaultList } from './fault-list.js';

interface Props {
  raw: string;
  faults: RefusedFragment['faults'];
}

/** The field `xml`. It has no line numbers, so the caret starts at the first fault with a place. */
export function XmlEditor({ raw, faults }: Props): ReactNode {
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
        aria-label="The record’s XML"
        defaultValue={raw}
        spellCheck={false}
        required
      />
    </>
  );
}
