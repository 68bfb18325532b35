import 'reflect-metadata';
import type { ResolverClass } from '../resolver-class.js';
import { RecordResolver } from './record.js';
import { RecordsResolver } from './records.js';
import { RepositoryResolver } from './repository.js';
import { SearchResolver } from './search.js';
import { SetResolver } from './sets.js';
import { SourceResolver } from './sources.js';

/** Everything that `/graphql` and `/subgraph` serve. */
export const PUBLIC_RESOLVERS: [ResolverClass, ...ResolverClass[]] = [
  RepositoryResolver,
  SetResolver,
  SourceResolver,
  RecordsResolver,
  RecordResolver,
  SearchResolver,
];
