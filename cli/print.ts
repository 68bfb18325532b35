/** Partners' text must not move the cursor or start a line of its own. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) =>
    JSON.stringify(character)
      .slice(1, -1)
      .replace(/\p{Cc}/u, '?'),
  );
}

export function print(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

export function printWarnings(warnings: readonly string[]): void {
  const lines = warnings.map((warning) => `warning: ${warning}`);
  print(lines, process.stderr);
}

export function printJson(
  value: unknown,
  replacer?: (key: string, value: unknown) => unknown,
): void {
  // JSON leaves DEL and the C1 controls as they are, and some terminals obey them.
  const escaped = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  process.stdout.write(`${JSON.stringify(value, replacer).replace(/\p{Cc}/gu, escaped)}\n`);
}
