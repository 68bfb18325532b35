import type { ReactNode } from 'react';
import { piecesOf } from '../text/xml.js';

/** XML as text, with its tags tinted. */
export function Markup({ xml }: { xml: string }): ReactNode {
  return piecesOf(xml).map((piece, at) =>
    at % 2 === 0 ? (
      piece
    ) : (
      <span key={at} className="tag">
        {piece}
      </span>
    ),
  );
}
