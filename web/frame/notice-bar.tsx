import { useEffect, useRef, type ReactNode } from 'react';
import { notice } from '../state/notice.js';

export function NoticeBar(): ReactNode {
  const shown = notice.use();
  const bar = useRef<HTMLDivElement>(null);
  // The button that had the focus is often gone, with the thing that it acted on.
  useEffect(() => bar.current?.focus(), [shown]);
  if (!shown) return null;
  const { text, warnings = [] } = shown;
  return (
    <div
      ref={bar}
      className={`notice message ${warnings.length > 0 ? 'warn' : 'good'}`}
      role="status"
      tabIndex={-1}
    >
      <p>{text}</p>
      <button onClick={() => notice.set(undefined)}>Dismiss</button>
      {warnings.length > 0 && (
        <ul>
          {warnings.map((warning, at) => (
            <li key={at}>{warning}</li>
          ))}
        </ul>
      )}
    </div>
  );
}
