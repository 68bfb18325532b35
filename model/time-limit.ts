import { createContext, Script, type Context } from 'node:vm';
import { UnreadableRecord } from './quarantine.js';

// A regular expression can take years on one short text, and only `node:vm` can stop it midway.
// It serves as a timer here: the work is our own code.

/** In milliseconds. Each overrun halves the limit, so that many cannot add up to hours. */
const LIMIT = { first: 500, least: 25, perCharacter: 0.005 } as const;

/** A busy machine or the garbage collector can use up the time too, so one overrun proves nothing. */
const MOST_TRIES = 4;

const overruns = new WeakMap<object, number>();
let timer: { script: Script; context: Context } | undefined;

function millisecondsSince(start: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

interface Task {
  /** What the patterns come from. Overruns are counted for each. */
  owner: object;
  /** The length of the text that is worked on. */
  size: number;
  /** Names what was running when the time was up. */
  culprit(): string;
}

/** Runs an operator's patterns or selectors on one record. `work` may be run more than once. */
export function withinTimeLimit<Result>(task: Task, work: () => Result): Result {
  const { script, context } = (timer ??= {
    script: new Script('work()'),
    context: createContext(),
  });
  const count = overruns.get(task.owner) ?? 0;
  const limit = Math.ceil(
    Math.max(LIMIT.first / 2 ** count, LIMIT.least) + task.size * LIMIT.perCharacter,
  );
  const start = process.cpuUsage();
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    context.work = work;
    try {
      return script.runInContext(context, { timeout: limit * 2 ** tries }) as Result;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      if (tries > 0 && millisecondsSince(start) > limit) break;
    } finally {
      context.work = undefined;
    }
  }
  overruns.set(task.owner, count + 1);
  const message = `${task.culprit()} took too long on this record; a repeat inside a repeat, such as (a+)+, is the usual cause`;
  throw new UnreadableRecord({ cause: 'unprocessable', message });
}
