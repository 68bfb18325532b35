/** A class decorated with `@Resolver`. It holds no state: all that it needs is in the context. */
export type ResolverClass = new () => object;
