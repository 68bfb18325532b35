/** The address, if a browser would read it as http or https. Nothing else is ever linked or loaded. */
export function webAddress(text: string | null | undefined): string | undefined {
  if (!text || !/^https?:\/\/\S+$/i.test(text.trim())) return undefined;
  try {
    return new URL(text).href;
  } catch {
    return undefined;
  }
}
