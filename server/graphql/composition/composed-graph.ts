import { parse, type DocumentNode, type GraphQLSchema } from 'graphql';
import { Gauge } from 'prom-client';
import { OPTIONS } from '../../../config/options.js';
import { messageOf, SheafError } from '../../../model/errors.js';
import type { Logger } from '../../../telemetry/logger.js';
import type { Services } from '../../services.js';
import type { Question } from '../exchange.js';
import type { Graph } from '../gateway.js';
import type { GraphqlOptions } from '../options.js';
import { publicSchema } from '../schemas.js';
import { compose } from './compose.js';
import { isLocal } from './is-local.js';
import { Remote } from './remote.js';
import { asksForAny, fieldsTakenOver } from './yielding-fields.js';

const STATES = ['composed', 'unreachable', 'conflict'] as const;
type State = (typeof STATES)[number];

/** How long a query waits, just after the start, for the subgraphs to give their schemas. */
const FIRST_WAIT_MS = 2000;

function remotesOf(options: GraphqlOptions): Remote[] {
  const { subgraph = [], subgraphForwardHeader = [], adminToken } = options;
  const names = subgraph.map(({ name }) => name);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice !== undefined) throw new SheafError('USAGE', `Two subgraphs are named ${twice}`);
  const stray = subgraphForwardHeader.find(
    (each) => each.subgraph !== undefined && !names.includes(each.subgraph),
  );
  if (stray) {
    throw new SheafError(
      'USAGE',
      `--subgraph-forward-header names ${stray.subgraph ?? ''}, but the subgraphs are ${names.join(', ')}`,
    );
  }
  const timeout = options.subgraphTimeout ?? OPTIONS.subgraphTimeout.default;
  return subgraph.map(({ name, url }) => {
    const forwardHeaders = subgraphForwardHeader
      .filter((each) => (each.subgraph ?? name) === name)
      .map(({ header }) => header.toLowerCase());
    return new Remote({ name, url, timeout, forwardHeaders, adminToken });
  });
}

/** Our schema joined with those of the remote subgraphs, kept up to date in the background. */
export class ComposedGraph implements Graph {
  private current = publicSchema();
  /** What each subgraph last said, and what of that is in the current graph. */
  private readonly offered = new Map<Remote, string>();
  private accepted = new Map<Remote, string>();
  private readonly conflicts = new Map<Remote, string>();
  private readonly outages = new Map<Remote, string>();
  private readonly reported = new Map<Remote, string>();
  private readonly timers = new Set<NodeJS.Timeout>();
  private readonly remotes: Remote[];
  private readonly logger: Logger;
  private readonly gauge: Gauge;
  private readonly started: Promise<unknown>;
  private readonly pollMs: number;
  /** Some subgraph may have taken over a field of ours. */
  private overridden = false;
  /** The newer fields of ours that a subgraph has too, and so answers. */
  private takenOver: string[] = [];
  private closed = false;

  constructor({ logger, registry }: Services, options: GraphqlOptions) {
    this.logger = logger;
    this.remotes = remotesOf(options);
    this.pollMs = (options.subgraphPollInterval ?? OPTIONS.subgraphPollInterval.default) * 1000;
    this.gauge = new Gauge({
      name: 'sheaf_subgraph_state',
      help: `1 for the state that a remote subgraph is in: ${STATES.join(', ')}`,
      labelNames: ['subgraph', 'state'],
      registers: [registry],
    });
    this.started = Promise.race([
      Promise.all(this.remotes.map((remote) => this.poll(remote))),
      new Promise<void>((resolve) => setTimeout(resolve, FIRST_WAIT_MS).unref()),
    ]);
  }

  async schema({ headers }: Question): Promise<GraphQLSchema> {
    await this.started;
    // The console needs our own `thumbnail` or `year`: a subgraph's may be of another type.
    const wantsOurs = this.takenOver.length > 0 && headers['sheaf-fields'] === 'own';
    return wantsOurs ? publicSchema() : this.current;
  }

  /** Going through composition takes up to three times as long, so our own queries go round it. */
  shortCut(document: DocumentNode): GraphQLSchema | undefined {
    const isOurs = !this.overridden && isLocal(document) && !asksForAny(document, this.takenOver);
    return isOurs ? publicSchema() : undefined;
  }

  close(): void {
    this.closed = true;
    for (const timer of this.timers) clearTimeout(timer);
    for (const remote of this.remotes) remote.close();
  }

  /** Each subgraph has its own rhythm, so that a slow one delays no other. */
  private async poll(remote: Remote): Promise<void> {
    const sdl = await remote
      .sdl()
      .catch((error: unknown) => void this.outages.set(remote, messageOf(error)));
    if (this.closed) return;
    if (sdl !== undefined) this.outages.delete(remote);
    if (sdl !== undefined && sdl !== this.offered.get(remote)) {
      this.offered.set(remote, sdl);
      this.recompose();
    }
    for (const each of this.remotes) this.report(each);
    const timer = setTimeout(() => {
      this.timers.delete(timer);
      void this.poll(remote);
    }, this.pollMs).unref();
    this.timers.add(timer);
  }

  /**
   * Changes are tried together, since one may need another, and then one by one, so that a broken
   * subgraph keeps no other from joining.
   */
  private recompose(): void {
    this.conflicts.clear();
    const changes = [...this.offered].filter(([remote, sdl]) => this.accepted.get(remote) !== sdl);
    if (changes.length > 1 && this.adopt(changes) === undefined) return;
    for (const change of changes) {
      const conflict = this.adopt([change]);
      if (conflict !== undefined) this.conflicts.set(change[0], conflict);
    }
  }

  /** Gives the conflict, if the changes do not compose. The graph then stays as it was. */
  private adopt(changes: [Remote, string][]): string | undefined {
    const wanted = new Map([...this.accepted, ...changes]);
    try {
      this.current = compose(wanted, this.logger);
      this.accepted = wanted;
      this.overridden = [...wanted.values()].some((sdl) => /(@|__)override\b/.test(sdl));
      this.noteFieldsTakenOver();
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  private noteFieldsTakenOver(): void {
    const known = this.takenOver;
    this.takenOver = [];
    for (const [{ name: subgraph }, sdl] of this.accepted) {
      for (const field of fieldsTakenOver(parse(sdl))) {
        this.takenOver.push(field);
        if (known.includes(field)) continue;
        const message = `The subgraph ${subgraph} has its own ${field}, so /graphql serves that one and not Sheaf's`;
        this.logger.warn({ subgraph, field }, message);
      }
    }
  }

  private stateOf(remote: Remote): [State, 'info' | 'warn' | 'error', string] | undefined {
    const [outage, conflict] = [this.outages.get(remote), this.conflicts.get(remote)];
    if (outage !== undefined) return ['unreachable', 'warn', `cannot be reached: ${outage}`];
    if (conflict !== undefined) {
      return ['conflict', 'error', `does not compose, so the last good graph stays: ${conflict}`];
    }
    return this.accepted.has(remote) ? ['composed', 'info', 'is in the graph'] : undefined;
  }

  /** Logs a state once, not at every poll. */
  private report(remote: Remote): void {
    const found = this.stateOf(remote);
    if (!found || this.reported.get(remote) === found[2]) return;
    const [[state, level, message], subgraph] = [found, remote.name];
    this.reported.set(remote, message);
    this.logger[level]({ subgraph, state }, `The subgraph ${subgraph} ${message}`);
    for (const each of STATES) this.gauge.set({ subgraph, state: each }, Number(each === state));
  }
}
