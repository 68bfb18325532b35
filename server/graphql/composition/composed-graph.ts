import { parse, type DocumentNode, type GraphQLSchema } from 'graphql';
import { Gauge } from 'prom-client';
import { OPTIONS } from '../../../config/options.js';
import { messageOf } from '../../../model/errors.js';
import type { Logger } from '../../../telemetry/logger.js';
import type { Services } from '../../services.js';
import { endsWithin } from '../../ends-within.js';
import type { Question } from '../exchange.js';
import type { Graph } from '../gateway.js';
import type { GraphqlOptions } from '../options.js';
import { publicSchema } from '../schemas.js';
import { executeWithSafeAliases } from './aliases.js';
import { unenforcedFields } from './authorisation.js';
import { isLocal } from './is-local.js';
import { validateLoosened } from './loosen.js';
import type { Remote } from './remote.js';
import { remotesOf } from './remotes.js';
import { SavedSchemas } from './saved-schemas.js';
import { selectChanges, type Sdls } from './select.js';
import { stitch } from './stitch.js';
import { composeSupergraph, type Conflict } from './supergraph.js';
import { asksForAny, fieldsTakenOver } from './yielding-fields.js';

const STATES = ['composed', 'unreachable', 'conflict'] as const;
type State = (typeof STATES)[number];

/** How long a query waits, just after the start, for the subgraphs to give their schemas. */
const FIRST_WAIT_MS = 2000;

/** Our schema joined with those of the remote subgraphs, kept up to date in the background. */
export class ComposedGraph implements Graph {
  readonly validate = validateLoosened;
  readonly execute = executeWithSafeAliases;
  private current = publicSchema();
  /** What each subgraph last said, and what of that is in the current graph. */
  private readonly offered = new Map<string, string>();
  private accepted: Sdls = new Map();
  private conflicts = new Map<string, string>();
  private readonly outages = new Map<string, string>();
  private readonly reported = new Map<string, string>();
  private readonly timers = new Set<NodeJS.Timeout>();
  private readonly remotes: Remote[];
  private readonly saved: SavedSchemas | undefined;
  private readonly logger: Logger;
  private readonly gauge: Gauge;
  private readonly started: Promise<void>;
  private readonly pollMs: number;
  /** Some subgraph may have taken over a field of ours. */
  private overridden = false;
  /** The newer fields of ours that a subgraph has too, and so answers. */
  private takenOver: string[] = [];
  private isStarting = true;
  private closed = false;

  constructor(
    { logger, registry }: Services,
    private readonly options: GraphqlOptions,
  ) {
    const { subgraph = [], subgraphSchemaFile: file } = options;
    this.logger = logger;
    this.remotes = remotesOf(options);
    this.saved = file === undefined ? undefined : new SavedSchemas(file, subgraph, logger);
    this.pollMs = (options.subgraphPollInterval ?? OPTIONS.subgraphPollInterval.default) * 1000;
    this.gauge = new Gauge({
      name: 'sheaf_subgraph_state',
      help: `1 for the state that a remote subgraph is in: ${STATES.join(', ')}`,
      labelNames: ['subgraph', 'state'],
      registers: [registry],
    });
    this.started = this.start();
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

  /** The first schemas are composed together, so that none is judged without its partners. */
  private async start(): Promise<void> {
    if (this.saved) this.adopt(this.saved.read());
    await endsWithin(FIRST_WAIT_MS, Promise.all(this.remotes.map((remote) => this.poll(remote))));
    this.isStarting = false;
    if (!this.closed) this.recompose();
  }

  /** Each subgraph has its own timer, so that a slow one delays no other. */
  private async poll(remote: Remote): Promise<void> {
    const { name } = remote;
    const sdl = await remote
      .sdl()
      .catch((error: unknown) => void this.outages.set(name, messageOf(error)));
    if (this.closed) return;
    const isNew = sdl !== undefined && sdl !== this.offered.get(name);
    if (sdl !== undefined) {
      this.outages.delete(name);
      this.offered.set(name, sdl);
    }
    if (!this.isStarting) {
      if (isNew) this.recompose();
      else this.report(name);
    }
    const timer = setTimeout(() => {
      this.timers.delete(timer);
      void this.poll(remote);
    }, this.pollMs).unref();
    this.timers.add(timer);
  }

  private recompose(): void {
    const before = this.current;
    const inOrder = this.remotes.flatMap(({ name }) =>
      [...this.offered].filter(([each]) => each === name),
    );
    this.conflicts = this.adopt(new Map(inOrder));
    if (this.current !== before) this.saved?.write(this.accepted);
    for (const { name } of this.remotes) this.report(name);
  }

  /** Takes in those of the schemas that compose, and gives the conflicts of the others. */
  private adopt(sdls: Sdls): Map<string, string> {
    const before = this.accepted;
    const { accepted, graph, leftOut } = selectChanges(before, sdls, (each) => this.compose(each));
    if (!graph) return leftOut;
    [this.current, this.accepted] = [graph, accepted];
    this.overridden = [...accepted.values()].some((sdl) => /(@|__)override\b/.test(sdl));
    this.noteFieldsTakenOver();
    for (const [name, sdl] of accepted)
      if (sdl !== before.get(name)) this.warnOfUnenforced(name, sdl);
    return leftOut;
  }

  private compose(sdls: Sdls): GraphQLSchema | Conflict[] {
    const { remotes, logger } = this;
    const { subgraphRefuseUnenforced = false, subgraphMaskErrors: maskErrors = false } =
      this.options;
    try {
      const supergraph = composeSupergraph(sdls, subgraphRefuseUnenforced);
      return Array.isArray(supergraph)
        ? supergraph
        : stitch(supergraph, { remotes, logger, maskErrors });
    } catch (error) {
      return [{ message: messageOf(error), subgraphs: [] }];
    }
  }

  private noteFieldsTakenOver(): void {
    const known = this.takenOver;
    this.takenOver = [];
    for (const [subgraph, sdl] of this.accepted) {
      for (const field of fieldsTakenOver(parse(sdl))) {
        this.takenOver.push(field);
        if (known.includes(field)) continue;
        const message = `The subgraph ${subgraph} has its own ${field}, so /graphql serves that one and not Sheaf's`;
        this.logger.warn({ subgraph, field }, message);
      }
    }
  }

  private warnOfUnenforced(subgraph: string, sdl: string): void {
    const fields = unenforcedFields(parse(sdl));
    if (fields.length === 0) return;
    this.logger.warn(
      { subgraph, fields },
      `Sheaf enforces no authorisation directives, so anyone can read ${fields.join(', ')} unless the subgraph ${subgraph} checks for itself. --subgraph-refuse-unenforced leaves such a subgraph out`,
    );
  }

  private stateOf(subgraph: string): [State, 'info' | 'warn' | 'error', string] | undefined {
    const [outage, conflict] = [this.outages.get(subgraph), this.conflicts.get(subgraph)];
    if (outage !== undefined) return ['unreachable', 'warn', `cannot be reached: ${outage}`];
    if (conflict !== undefined) {
      return ['conflict', 'error', `does not compose, so the last good graph stays: ${conflict}`];
    }
    return this.offered.has(subgraph) ? ['composed', 'info', 'is in the graph'] : undefined;
  }

  /** Logs a state once, not at every poll. */
  private report(subgraph: string): void {
    const found = this.stateOf(subgraph);
    if (!found || this.reported.get(subgraph) === found[2]) return;
    const [state, level, message] = found;
    this.reported.set(subgraph, message);
    const unread = this.remotes
      .map(({ name }) => name)
      .filter((name) => !this.offered.has(name) && !this.accepted.has(name));
    const hint =
      state === 'conflict' && unread.length > 0
        ? `\nIt may need a subgraph that has not answered yet: ${unread.join(', ')}`
        : '';
    this.logger[level]({ subgraph, state }, `The subgraph ${subgraph} ${message}${hint}`);
    for (const each of STATES) this.gauge.set({ subgraph, state: each }, Number(each === state));
  }
}
