// What the public may see after a history, worked out from docs/reference/rights.md and with no code under test.
import { deleted, findingAid, record } from '../support/records.js';
import { artefact, CC_BY, dataset, imageOf, IN_COPYRIGHT, PROSE, unit } from './support.js';

export const OBJECTS = ['o1', 'o2'];
export const PARENTS = { 'aid#c1': 'aid', 'aid#c2': 'aid#c1', 'aid#c3': 'aid' };
export const STATEMENTS = { open: CC_BY, closed: IN_COPYRIGHT, prose: PROSE, untitled: CC_BY };

const nameOf = (key, version) => `${key.replace('aid#', '')}-v${version}`;
const marked = (key, version) => ({
  title: `title-${nameOf(key, version)}`,
  image: imageOf(`file-${nameOf(key, version)}`),
});

/** Each version's title and medium have a mark of their own. */
export const marksIn = (text) => [...new Set(text.match(/(?:title|file)-[a-z\d]+-v\d+/g))].sort();

export class Model {
  private version = 0;
  private readonly records = {};
  /** The source's default: `open`, `closed` or none. */
  private fallback;

  constructor(private readonly now) {}

  of(key) {
    return (this.records[key] ??= { rulings: {} });
  }

  private header = () => ({ datestamp: new Date(this.now() * 1000).toISOString() });

  private passes(key, { rights }) {
    if (rights !== 'prose') return rights !== 'untitled';
    return Boolean(this.fallback ?? this.of(key).rulings.rights);
  }

  private receive(key, sent) {
    const state = Object.assign(this.of(key), { known: true });
    if (this.passes(key, sent))
      Object.assign(state, { live: sent, waiting: undefined, doubt: false });
    else Object.assign(state, { waiting: sent, doubt: state.doubt || sent.rights === 'prose' });
  }

  sendObject(key, rights) {
    const version = ++this.version;
    this.receive(key, { version, rights });
    const title = rights === 'untitled' ? { title: '' } : {};
    const xml = artefact(key, STATEMENTS[rights], { ...marked(key, version), ...title });
    return record(key, xml, this.header());
  }

  sendDataset(availableAt) {
    const version = ++this.version;
    this.receive('d', { version, rights: 'open', availableAt });
    const date = new Date(availableAt * 1000).toISOString();
    return record('d', dataset(date, marked('d', version)), this.header());
  }

  /** Each component is `open`, `closed` or absent. The finding aid's own title never changes. */
  sendFindingAid([first, inner, last]) {
    const version = ++this.version;
    this.receive('aid', { version: 0 });
    const component = (id, rights, ...below) => {
      const key = `aid#${id}`;
      this.of(key).live = undefined;
      if (!rights) return '';
      this.receive(key, { version, rights });
      return unit(id, STATEMENTS[rights], marked(key, version), ...below);
    };
    const units = [component('c1', first, component('c2', first && inner)), component('c3', last)];
    return record('aid', findingAid('aid', marked('aid', 0).title, ...units), this.header());
  }

  delete(key) {
    Object.assign(this.of(key), { known: true, live: undefined, waiting: undefined, doubt: false });
    return deleted(key, this.header().datestamp);
  }

  private reconsider(key) {
    const state = this.of(key);
    if (state.waiting && this.passes(key, state.waiting)) this.receive(key, state.waiting);
    this.sendBack(key);
    const isRefused = state.live && !this.passes(key, state.live);
    state.doubt = isRefused || (state.waiting && state.doubt);
  }

  reprocess(fallback) {
    this.fallback = fallback;
    for (const key of OBJECTS) this.reconsider(key);
  }

  rule(key, kind, value) {
    this.of(key).rulings[kind] = value;
    if (kind === 'rights') this.reconsider(key);
  }

  /** A version that had its statement only from the ruling goes back to the quarantine. */
  lift(key, kind) {
    const state = this.of(key);
    state.rulings[kind] = undefined;
    if (kind !== 'rights' || !OBJECTS.includes(key)) return;
    state.wasRuled = true;
    this.sendBack(key);
  }

  private sendBack(key) {
    const state = this.of(key);
    if (!state.wasRuled || !state.live || this.passes(key, state.live)) return;
    Object.assign(state, { live: undefined, waiting: state.waiting ?? state.live });
  }

  inForce(key) {
    const rulings = Object.entries(this.of(key).rulings);
    return rulings
      .filter(([kind, value]) => (kind === 'embargo' ? value > this.now() : value))
      .map(([kind]) => kind);
  }

  /** The public records: the marks of each, and whether it is `OPEN`. */
  visible() {
    return Object.entries(this.records).flatMap(([key, { live, doubt }]) => {
      const chain = [key, PARENTS[key], PARENTS[PARENTS[key]]].filter(Boolean);
      const ruled = (kind) => chain.some((each) => this.inForce(each).includes(kind));
      if (chain.some((each) => !this.of(each).live) || ruled('takedown') || ruled('embargo'))
        return [];
      const ours = chain.map((each) => this.of(each).rulings.rights).find(Boolean);
      const rights = ours ?? ((live.rights ?? 'prose') === 'prose' ? this.fallback : live.rights);
      const isGated = ruled('media-takedown') || live.availableAt > this.now() || (doubt && !ours);
      const { title, image } = marked(key, live.version);
      const isOpen = rights === 'open' && !isGated;
      const hasMedium = key !== 'aid';
      // A dataset's file is no medium, so only a gate withholds it.
      const isShown = key === 'd' ? !isGated : isOpen && hasMedium;
      return { title, isOpen, marks: isShown ? [title, image] : [title] };
    });
  }
}
