#!/usr/bin/env node
import { EXIT_STATUS } from './command.js';
import { COMMANDS } from './commands.js';
import { runProgram } from './program.js';
import { reportFailure } from './report-failure.js';

const fail = (error: unknown): never => process.exit(reportFailure(error));

// A reader that has seen enough, such as `head`, is no failure, and must not cut a run short.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') fail(error);
  });
}
process.on('uncaughtException', fail);

const status = await runProgram(COMMANDS, process.argv.slice(2)).then(
  (outcome) => EXIT_STATUS[outcome],
  reportFailure,
);

// Once the output is written, an idle connection or a timer must not keep the process alive.
process.stdout.write('', () => process.stderr.write('', () => process.exit(status)));
