import { useEffect, useRef, type ReactNode } from 'react';
import type { RefusedFragment } from '../../api/operations.generated.js';
import { number } from '../../text/format.js';
import { Markup } from '../../ui/markup.js';

type Faults = RefusedFragment['faults'];

/** How much is drawn on each side of a fault. A record may be megabytes, on one line or many. */
const AROUND = { lines: 1000, characters: 20_000 };

function Line({ text, column }: { text: string; column?: number | null }): ReactNode {
  const at = Math.max(0, Math.min((column ?? 1) - 1, text.length - 1));
  const [from, to] = [Math.max(0, at - AROUND.characters), at + AROUND.characters];
  if (!column) return <Markup xml={text.length > to ? `${text.slice(0, to)}…` : text} />;
  return (
    <>
      {from > 0 && '…'}
      <Markup xml={text.slice(from, at)} />
      <mark>{text.charAt(at)}</mark>
      <Markup xml={text.slice(at + 1, to)} />
      {text.length > to && '…'}
    </>
  );
}

/** The partner's text with numbered lines, opened at the first fault that has a place. */
export function RawRecord({ raw, faults }: { raw: string; faults: Faults }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const fault = ['mark', '.fault']
      .map((each) => box.current?.querySelector<HTMLElement>(each))
      .find(Boolean);
    if (fault) box.current?.scrollTo(0, fault.offsetTop - box.current.clientHeight / 3);
  }, [raw]);
  const lines = raw.split(/\r\n?|\n/);
  const first = faults.find(({ line }) => line)?.line ?? 1;
  const from = Math.max(0, first - AROUND.lines);
  const drawn = lines.slice(from, first + AROUND.lines);
  return (
    <>
      <div ref={box} className="code lines" role="group" aria-label="Raw record" tabIndex={0}>
        {drawn.map((text, at) => {
          const here = faults.filter(({ line }) => line === from + at + 1);
          return (
            <div key={at} data-line={from + at + 1} className={here[0] && 'fault'}>
              <Line text={text} column={here[0]?.column} />
              {here.map(({ message }, each) => (
                <p key={each}>{message}</p>
              ))}
            </div>
          );
        })}
      </div>
      {drawn.length < lines.length && (
        <p className="muted">
          These are {number(drawn.length)} of {number(lines.length)} lines. For all of them, run{' '}
          <code>sheaf quarantine show</code>.
        </p>
      )}
    </>
  );
}
