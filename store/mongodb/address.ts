// Nothing here loads the driver, so a SQLite store never pays for it.

export const isMongoUrl = (location: string): boolean => /^mongodb(\+srv)?:\/\//i.test(location);

/** The hosts and the database. Passwords stand before them and in options, so both are left out. */
export function nameOfUrl(url: string): string {
  return url.replace(/\/\/.*@/s, '//').replace(/[?&].*/s, '');
}
