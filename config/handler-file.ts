import { mistake, optionInFile, textsOf, type Layer } from './given.js';
import { isSwitch } from './names.js';

const SKIPPED = /^($|[#;[]|---)/;
const SETTING = /^(?:--)?([^:=;#\s]+)(.*)$/s;

/** What follows a key, without its separator, quotes and comment. Undefined after a bare key. */
function valueOf(rest: string): string | undefined {
  if (/^\s*($|[#;])/.test(rest)) return undefined;
  const value = rest.replace(/^\s*[:=]/, '');
  const inQuotes = /^\s*(["'])(.*?)\1(?:\s*[#;].*)?$/s.exec(value)?.[2];
  return inQuotes ?? value.replace(/\s[#;].*$/s, '').trim();
}

/**
 * The repo handler's config file, in the syntax of Python's ConfigArgParse. As there, the last of
 * a repeated key wins, and relative paths start from the working directory.
 */
export function readHandlerFile(text: string, file: string, folder: string): Layer {
  const layer: Layer = new Map();
  for (const [index, line] of text.split('\n').entries()) {
    if (SKIPPED.test(line.trim())) continue;
    const at = `${file}:${index + 1}`;
    const [, name, rest = ''] = SETTING.exec(line.trim()) ?? [];
    if (name === undefined) throw mistake(at, 'expected a line such as "key = value"');
    if (/^(sources|rights)$/i.test(name)) {
      throw mistake(at, `${name} can be set only in a file whose name ends in .yaml`);
    }
    const key = optionInFile(name.toLowerCase(), at);
    const place = `${at}: ${name}`;
    const value = valueOf(rest) ?? (isSwitch(key) ? 'true' : undefined);
    if (value === undefined) throw mistake(place, 'needs a value');
    layer.set(key, { texts: textsOf(key, value), place, folder });
  }
  return layer;
}
