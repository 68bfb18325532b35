/** An argument of a URL's query that holds a secret. */
export const ACCESS_KEY = /^(?:password|secret|token|access_token|key|api[-_]?key|wskey)=/i;

/** An argument that is filled in for each request: from a variable, or with the place in a list. */
const FILLED_IN = /\$\{\w+\}|\{(?:page|offset|cursor|from)\}/;

/** The URL as it was written, less the arguments of its query that match. */
export function withoutArguments(url: string, unwanted: RegExp): string {
  return url.replace(/\?([^#]*)/, (whole, query: string) => {
    const all = query.split('&');
    const kept = all.filter((each) => !unwanted.test(each));
    if (kept.length === all.length) return whole;
    return kept.length > 0 ? `?${kept.join('&')}` : '';
  });
}

/** A source's URL as provenance and the public get it: without a user, a password or an API key. */
export function publicUrl<Url extends string | undefined>(url: Url): Url {
  if (url === undefined) return url;
  const withoutUser = url.replace(/^(\w+:\/\/)[^/?#]*@/, '$1');
  return withoutArguments(withoutArguments(withoutUser, ACCESS_KEY), FILLED_IN) as Url;
}
