import { readerNamed } from '../formats/registry.js';
import { fingerprint } from '../model/hash.js';
import type { Policy } from '../model/source.js';

const known = new WeakMap<Policy, Map<string, string>>();

/** While it stays the same, the same original would be interpreted in the same way. */
export function policyDigestOf(reader: string, policy: Policy): string {
  let byReader = known.get(policy);
  if (!byReader) known.set(policy, (byReader = new Map<string, string>()));
  let digest = byReader.get(reader);
  if (digest === undefined) {
    const terms = [reader, readerNamed(reader)?.version, policy];
    byReader.set(reader, (digest = fingerprint(JSON.stringify(terms)).slice(0, 8)));
  }
  return digest;
}
