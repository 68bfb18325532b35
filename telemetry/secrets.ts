export const HIDDEN = '***';

// People paste passwords without escaping them, so this runs to the last `@`. A port is no password.
const URL_PASSWORD = /(:\/\/[^\s/:"[]{0,256}:)(?!\d+(?:[/?#,]|\s|$))[^\s"]{0,1024}@/g;
const QUERY_SECRET =
  /([?&](?:[a-z]{0,32}password|authMechanismProperties|secret|token|access_token|key|api[-_]?key|wskey)=)[^\s&"'\\]+/gi;

/** Shorter values would match ordinary words, and garble what they are meant to protect. */
export const SHORTEST_SECRET = 6;
const known = new Set<string>();

/** From now on `redact` hides this value wherever it stands, also inside a JSON string. */
export function keepSecret(value: string): void {
  if (value.length >= SHORTEST_SECRET) known.add(value).add(JSON.stringify(value).slice(1, -1));
}

/** For tests that share a process: one's secret may be another's ordinary word. */
export function forgetSecrets(): void {
  known.clear();
}

/** The text without whatever `keepSecret` was given. */
export function hideSecrets(text: string): string {
  let safe = text;
  for (const secret of known) safe = safe.replaceAll(secret, HIDDEN);
  return safe;
}

/** The same, and without passwords in URLs and keys in queries. */
export function redact(text: string): string {
  return hideSecrets(
    text.replace(URL_PASSWORD, `$1${HIDDEN}@`).replace(QUERY_SECRET, `$1${HIDDEN}`),
  );
}

/** For one whole value that was meant to be a URL, however badly it is formed. */
export function redactValue(value: string): string {
  return redact(value.replace(/^((?:[^:/@]*:\/+)?[^:/]*:)(?!\/\/|\d+[/?#,]).*@/s, `$1${HIDDEN}@`));
}
