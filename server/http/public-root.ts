/** The public address of the server's root: the base URL without the route, so with a proxy's prefix. */
export function publicRoot(baseUrl: string, oaiPath: string): string {
  const { origin, pathname } = new URL(baseUrl);
  const path = pathname.replace(/\/$/, '');
  return origin + (path.endsWith(oaiPath) ? path.slice(0, -oaiPath.length) : '');
}
