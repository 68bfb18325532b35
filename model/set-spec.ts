/** The characters of one part of a setSpec (OAI-PMH §2.6). */
export const SET_SPEC_PART = /^[A-Za-z0-9\-_.!~*'()]+$/;

/** A setSpec part for any name: legal, stable, and distinct for distinct names. */
export function specPartFor(name: string): string {
  if (SET_SPEC_PART.test(name) && !name.includes('~')) return name;
  const escapeBytes = (character: string): string =>
    Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '~$&');
  return name.replace(/[^A-Za-z0-9\-_.!*'()]/gu, escapeBytes);
}

/** The inverse of `specPartFor`. It saves asking the store for its sources on every page. */
export function nameOfSpecPart(part: string): string | undefined {
  const bytes = part.replace(/~([\dA-F]{2})/g, (_escape, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  const name = Buffer.from(bytes, 'latin1').toString();
  return specPartFor(name) === part ? name : undefined;
}
