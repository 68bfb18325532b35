import 'reflect-metadata';
import type { ResolverClass } from '../resolver-class.js';
import { RepositoryResolver } from './repository.js';
import { SetResolver } from './sets.js';

/** Everything that `/graphql` and `/subgraph` serve. */
export const PUBLIC_RESOLVERS: [ResolverClass, ...ResolverClass[]] = [
  RepositoryResolver,
  SetResolver,
];
