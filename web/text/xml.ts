const TAG = /(<[^<>]*>)/;

/** Text and tags by turns: the tags are at the odd places. It takes any text, well-formed or not. */
export const piecesOf = (xml: string): string[] => xml.split(TAG);

/** For reading only: it starts a line between two tags that have nothing but space between them. */
export function indented(xml: string): string {
  let depth = 0;
  let opened = false;
  return piecesOf(xml)
    .map((piece, at, pieces) => {
      if (at % 2 === 0) return piece.trim() === '' ? '' : piece;
      const closes = piece.startsWith('</');
      const inline = at === 1 || pieces[at - 1]?.trim() !== '' || (closes && opened);
      if (closes) depth = Math.max(0, depth - 1);
      const line = inline ? piece : `\n${'  '.repeat(depth)}${piece}`;
      opened = /^<[^/!?]/.test(piece) && !piece.endsWith('/>');
      if (opened) depth += 1;
      return line;
    })
    .join('');
}
