import 'reflect-metadata';
import type { ResolverClass } from '../resolver-class.js';
import { DraftResolver } from './drafts.js';
import { CorrectionResolver } from './corrections.js';
import { DeletionsResolver } from './deletions.js';
import { LogResolver } from './log.js';
import { RulingResolver } from './rulings.js';
import { QuarantineResolver } from './quarantine.js';
import { AdminResolver } from './queries.js';
import { RekeyResolver } from './rekey.js';
import { ReportResolver } from './reports.js';
import { SourceStatusResolver } from './sources.js';
import { KeptRunsResolver, UndoResolver } from './undo.js';

/** Only the private schema has these. Of the public types, they may add fields only to the roots. */
export const ADMIN_RESOLVERS: ResolverClass[] = [
  AdminResolver,
  LogResolver,
  CorrectionResolver,
  DeletionsResolver,
  SourceStatusResolver,
  RulingResolver,
  QuarantineResolver,
  KeptRunsResolver,
  UndoResolver,
  RekeyResolver,
  DraftResolver,
  ReportResolver,
];
