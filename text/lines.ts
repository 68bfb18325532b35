/** With `\n` between its lines, and without the Ctrl-Z that DOS tools put at the end of a file. */
export function normalizeLines(text: string): string {
  // eslint-disable-next-line no-control-regex -- That is the Ctrl-Z.
  return text.replace(/(?<!\r)\r+\n|\r/g, '\n').replace(/\x1a\s*$/, '');
}
