import 'reflect-metadata';
import type { ResolverClass } from '../resolver-class.js';
import { DraftResolver } from './drafts.js';
import { CorrectionResolver } from './corrections.js';
import { DeletionsResolver } from './deletions.js';
import { LogResolver } from './log.js';
import { CurationResolver } from './mutations.js';
import { AdminResolver } from './queries.js';
import { ReportResolver } from './reports.js';
import { SourceStatusResolver } from './sources.js';
import { KeptRunsResolver, UndoResolver } from './undo.js';

/** Only the schema behind the admin token has these. They may add to no public type but the roots. */
export const ADMIN_RESOLVERS: ResolverClass[] = [
  AdminResolver,
  LogResolver,
  CorrectionResolver,
  DeletionsResolver,
  SourceStatusResolver,
  CurationResolver,
  KeptRunsResolver,
  UndoResolver,
  DraftResolver,
  ReportResolver,
];
