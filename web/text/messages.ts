// The server words its messages for the command line too. These put them in the console's terms.

const REWORDINGS: [RegExp, string][] = [
  [/ \(--[a-z-]+\)/g, ''],
  [/Run again with --accept-deletions to delete them/g, 'Review them on the source’s card'],
];

export const inConsoleWords = (text: string): string =>
  REWORDINGS.reduce((reworded, [pattern, words]) => reworded.replace(pattern, words), text);

/** No full stop follows an address, since it would be copied with it. */
export function asSentence(message: string): string {
  const text = inConsoleWords(message);
  const isEnded = /[.?)]$/.test(text) || /^https?:/.test(text.slice(text.lastIndexOf(' ') + 1));
  return text.charAt(0).toUpperCase() + text.slice(1) + (isEnded ? '' : '.');
}
