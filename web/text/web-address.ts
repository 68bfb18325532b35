/** The address, if a browser would read it as http or https. Nothing else is ever linked or loaded. */
export function fileAddress(text: string | null | undefined): string | undefined {
  if (!text || !/^https?:\/\/\S/i.test(text.trim())) return undefined;
  try {
    return new URL(text).href;
  } catch {
    return undefined;
  }
}

/** The same for a text that may be prose. There a space ends an address, and is no part of a file's name. */
export const webAddress = (text: string | null | undefined): string | undefined =>
  /\s/.test(text?.trim() ?? '') ? undefined : fileAddress(text);
