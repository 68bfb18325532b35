import type { AnyCommand, CommandGroup } from './command.js';
import { copy } from './commands/copy.js';
import { deletions } from './commands/deletions.js';
import { diff } from './commands/diff.js';
import { embargo } from './commands/embargo.js';
import { explain } from './commands/explain.js';
import { exportCommand } from './commands/export.js';
import { harvest } from './commands/harvest.js';
import { importCommand } from './commands/import.js';
import { init } from './commands/init.js';
import { lift } from './commands/lift.js';
import { log } from './commands/log.js';
import { preview } from './commands/preview.js';
import { probe } from './commands/probe.js';
import { quarantine } from './commands/quarantine.js';
import { report } from './commands/report.js';
import { reprocess } from './commands/reprocess.js';
import { rights } from './commands/rights.js';
import { rulings } from './commands/rulings.js';
import { serve } from './commands/serve.js';
import { source } from './commands/source.js';
import { status } from './commands/status.js';
import { takedown } from './commands/takedown.js';
import { token } from './commands/token.js';
import { undo } from './commands/undo.js';

/** In the order of `--help`. */
export const COMMANDS: (AnyCommand | CommandGroup)[] = [
  serve,
  importCommand,
  harvest,
  probe,
  preview,
  status,
  report,
  diff,
  undo,
  source,
  quarantine,
  deletions,
  explain,
  reprocess,
  takedown,
  embargo,
  rights,
  lift,
  rulings,
  log,
  token,
  exportCommand,
  init,
  copy,
];
