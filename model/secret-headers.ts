import type { SourceSettings } from './source.js';

/** Whether a header's value may be a secret that is written out, and not given as a variable. */
export const mayBeLiteralSecret = (name: string, value: string): boolean =>
  !/^(?:accept(?:-\w+)?|content-type|user-agent|from)$/i.test(name) && !/\$\{\w+\}/.test(value);

/** The settings as a store keeps them. Of a header that may be a secret, only the name is left. */
export function withoutSecrets(settings: SourceSettings): SourceSettings {
  if (!settings.headers) return settings;
  const headers = Object.entries(settings.headers).map(
    ([name, value]) => [name, mayBeLiteralSecret(name, value) ? '' : value] as const,
  );
  return { ...settings, headers: Object.fromEntries(headers) };
}
