import fs from 'node:fs';
import pLimit from 'p-limit';
import { vi } from 'vitest';
import { EXIT_STATUS } from '../../cli/command.js';
import { COMMANDS } from '../../cli/commands.js';
import { runProgram } from '../../cli/program.js';
import { reportFailure } from '../../cli/report-failure.js';
import { cleanEnvironment, tempFolder } from './sheaf.js';

/** A command takes over the working directory, the environment and the output of this process. */
const oneAtATime = pLimit(1);

function capture(output) {
  const { writeSync } = fs;
  return [
    ...['stdout', 'stderr'].map((name) =>
      vi.spyOn(process[name], 'write').mockImplementation((text) => {
        output[name] += text;
        return true;
      }),
    ),
    // The log goes straight to the descriptor.
    vi.spyOn(fs, 'writeSync').mockImplementation((descriptor, text, ...rest) => {
      if (descriptor !== 2) return writeSync(descriptor, text, ...rest);
      output.stderr += text;
      return Buffer.byteLength(text);
    }),
  ];
}

/**
 * Runs a command line as `runSheaf` does, but in this process, which saves half a second.
 * Use `runSheaf` for signals, standard input, Node's own variables, and commands that run side by side.
 */
export function callSheaf(args, { cwd = tempFolder(), env = {}, commands = COMMANDS } = {}) {
  return oneAtATime(async () => {
    const before = { cwd: process.cwd(), env: process.env };
    process.chdir(cwd);
    process.env = { ...cleanEnvironment(), ...env };
    const output = { stdout: '', stderr: '' };
    // Signals stay the test runner's.
    const deaf = ['on', 'once'].map((name) => vi.spyOn(process, name).mockReturnValue(process));
    const spies = [...capture(output), ...deaf];
    try {
      const status = await runProgram(commands, args).then(
        (outcome) => EXIT_STATUS[outcome],
        reportFailure,
      );
      return { status, signal: null, ...output };
    } finally {
      for (const spy of spies) spy.mockRestore();
      process.env = before.env;
      process.chdir(before.cwd);
    }
  });
}
