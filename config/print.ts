import { HIDDEN, redactValue } from '../telemetry/secrets.js';
import type { Configuration } from './configuration.js';
import { kebabCase, optionOf } from './names.js';
import type { OptionKey } from './options.js';

const show = (value: unknown): string =>
  JSON.stringify(value ?? null, (_key, each: unknown) =>
    typeof each === 'string' ? redactValue(each) : each,
  );

/** A header's value may be a secret, unless it comes from a variable. */
function printable(key: string, value: unknown): unknown {
  if (/every$/i.test(key)) return `${String(value)}s`;
  if (key !== 'headers') return value;
  const headers = Object.entries(value as Record<string, string>);
  return Object.fromEntries(
    headers.map(([name, text]) => [name, /^(?:\w+ )?\$\{\w+\}$/.test(text) ? text : HIDDEN]),
  );
}

/** One line of YAML for each setting, with its origin as a comment, and no secret. */
export function describeConfiguration<Key extends OptionKey>({
  options,
  origins,
  sources,
  rights,
}: Configuration<Key>): string {
  const keys = (Object.keys(options) as Key[]).filter((key) => key !== 'printConfiguration');
  const lines = keys.map((key) => {
    const isGiven = [options[key] ?? []].flat().length > 0;
    const value = optionOf(key).secret && isGiven ? HIDDEN : options[key];
    const [origin = 'default'] = origins.get(key)?.place.split(/: [\w-]+$/) ?? [];
    return `${kebabCase(key)}: ${show(value)} # ${origin}`;
  });
  if (Object.keys(rights).length > 0) lines.push(`rights: ${show(rights)}`);
  if (sources.size > 0) lines.push('sources:');
  for (const [name, settings] of sources) {
    lines.push(`  ${show(name)}:`);
    for (const [key, value] of Object.entries(settings)) {
      if (key === 'selectorLines') continue;
      lines.push(`    ${kebabCase(key)}: ${show(printable(key, value))}`);
    }
  }
  return `${lines.join('\n')}\n`;
}
