import type { RecordFilter } from '../../model/filter.js';
import { compareText } from '../../model/lists.js';
import type { SetValues } from '../../model/set.js';
import { publicSourceOf, type PublicSource, type Source } from '../../model/source.js';
import type { Seconds } from '../../model/time.js';
import { FULL_SEARCH } from '../../search/query.js';
import { readKey, writeKey } from '../keys.js';
import type * as Read from '../read-store.js';
import type { SearchQuery, SearchResult } from '../search.js';
import { PARTNER_SET, partnerSetsIn, TERM } from '../terms.js';
import { earliestMarker } from './claims.js';
import type { Connection } from './connection.js';
import { earlierPartsOf } from './earlier-parts.js';
import { ItemReader } from './items.js';
import { partsOf } from './parts.js';
import { find, pageOf, recordsOf, type Found } from './records.js';
import { lookup, oneOf, type Documents, type HoldingRow } from './schema.js';
import { Searcher } from './search/search.js';
import { countSelected, select, sourceNames } from './selection.js';
import type { Session } from './session.js';
import { MongoTables } from './tables.js';

type NamedTally = Read.Tally & { name: string };

const keyOf = ({ head, seq }: Found): string => writeKey(head.datestamp, seq);

/** One more than the limit. */
async function pageFrom(
  session: Session,
  { filter, limit, after }: Read.PageQuery,
): Promise<Found[]> {
  const key = after === undefined ? undefined : readKey(after);
  const { match, hint } = await select(session, filter, key);
  return find(session, match, { hint, sort: { place: 1 }, limit: limit + 1 });
}

/** The terms with members whose names start so, without that start. */
async function tallies(session: Session, start: string): Promise<NamedTally[]> {
  const filter = { _id: { $gte: start, $lt: `${start}\u{10ffff}` }, total: { $gt: 0 } };
  const rows = await session.fields<Documents['terms']>('terms', filter);
  return rows
    .map(({ name, total, live }) => ({
      name: (JSON.parse(name) as string).slice(start.length),
      total,
      withoutDeleted: live,
    }))
    .sort((a, b) => compareText(a.name, b.name));
}

const namesOf = async (session: Session, start: string): Promise<string[]> =>
  (await tallies(session, start)).map(({ name }) => name);

async function partnerSetsOf(session: Session): Promise<SetValues['partnerSets']> {
  const kept = await namesOf(session, PARTNER_SET);
  return kept.length > 0 ? partnerSetsIn(kept, await sourceNames(session)) : undefined;
}

/** Those that have records, each with the count of its live ones. */
async function sourcesInUse(session: Session): Promise<(Source & { live: number })[]> {
  const counted = await tallies(session, TERM.source(''));
  const live = new Map(counted.map(({ name, withoutDeleted }) => [Number(name), withoutDeleted]));
  return (await new MongoTables((work) => work(session)).sources())
    .filter(({ id }) => live.has(id))
    .map((source) => ({ ...source, live: live.get(source.id) ?? 0 }));
}

export class MongoReadStore implements Read.ReadStore {
  readonly kind = 'mongodb';
  readonly searchAbilities = FULL_SEARCH;
  /** The last second in which no earlier commit was in flight. None can begin afterwards. */
  private settled: Seconds | undefined;
  /** Requests of one second share one read of the markers, which is slow while there is no majority. */
  private readonly looks = new Map<Seconds, Promise<Seconds | undefined>>();
  private readonly searcher: Searcher;
  private readonly itemReader = new ItemReader();

  constructor(private readonly connection: Connection) {
    this.searcher = new Searcher(connection);
  }

  forRequest(): Read.ReadStore {
    return this;
  }

  responseDate(): Promise<Seconds> {
    return this.connection.retrying(async () => {
      // The clock first: a marker written after this look stamps nothing earlier than `now`.
      const now = await this.connection.nowOrEarlier();
      if (now === this.settled) return now;
      const look =
        this.looks.get(now) ??
        earliestMarker(this.connection).finally(() => this.looks.delete(now));
      this.looks.set(now, look);
      const since = await look;
      if (since !== undefined && since < now) return since;
      return (this.settled = now);
    });
  }

  earliestDatestamp(): Promise<Seconds | undefined> {
    return this.connection.read(async (session) => {
      const [first] = await pageFrom(session, { filter: { deleted: 'INCLUDE' }, limit: 0 });
      return first?.head.datestamp;
    });
  }

  records(ids: readonly string[]): Promise<Read.StoredRecord[]> {
    return this.connection.read(async (session) =>
      recordsOf(session, await find(session, { id: oneOf(ids), published: true }, { hint: 'id' })),
    );
  }

  /** The holdings are only the index: what matches is the published record's own key. */
  recordsBySource(keys: readonly Read.SourceKey[]): Promise<Read.StoredRecord[]> {
    const wanted = new Set(keys.map((key) => JSON.stringify([key.source, key.sourceIdentifier])));
    return this.connection.read(async (session) => {
      const holdings = await session.fields<HoldingRow>(
        'holdings',
        { identifier: oneOf(keys.map(({ sourceIdentifier }) => sourceIdentifier)) },
        { projection: { record: 1 }, hint: 'identifier' },
      );
      const match = { id: { $in: holdings.map(({ record }) => record) }, published: true };
      const records = await recordsOf(session, await find(session, match, { hint: 'id' }));
      return records.filter((each) =>
        wanted.has(JSON.stringify([each.source, each.sourceIdentifier])),
      );
    });
  }

  list(query: Read.PageQuery): Promise<Read.RecordPage> {
    return this.connection.read(async (session) =>
      pageOf(session, await pageFrom(session, query), query.limit, keyOf),
    );
  }

  items(query: Read.ItemQuery): Promise<Read.ItemPage> {
    return this.connection.read((session) => this.itemReader.page(session, query));
  }

  snapshot<Result>(read: (snapshot: Read.Snapshot) => Promise<Result>): Promise<Result> {
    return this.connection.read((session) =>
      read({
        items: (query) => this.itemReader.page(session, query),
        parts: (rootId) => partsOf(session, rootId),
        earlierParts: (rootId) => earlierPartsOf((work) => work(session), rootId),
      }),
    );
  }

  liveInOrder({ from, below, limit }: Read.OrderQuery): Promise<Read.NumberedRecord[]> {
    const match = { _id: { $gte: from, $lt: below }, published: true, deleted: false };
    return this.connection.read(async (session) => {
      const found = await find(session, match, { hint: { _id: 1 }, sort: { _id: 1 }, limit });
      return found.map(({ seq, head }) => ({
        number: seq,
        id: head.id,
        datestamp: head.datestamp,
      }));
    });
  }

  count(filter: RecordFilter): Promise<number> {
    return this.connection.read((session) => countSelected(session, filter));
  }

  search(query: SearchQuery): Promise<SearchResult> {
    return this.searcher.ask(query);
  }

  wordsStartingWith(starts: string[]): Promise<string[]> {
    return this.searcher.wordsStartingWith(starts);
  }

  children(queries: readonly Read.ChildQuery[]): Promise<(Read.RecordPage & { total: number })[]> {
    return this.connection.read(async (session) => {
      const live = { published: true, deleted: false };
      const counts = await session.aggregate<{ _id: string; total: number }>(
        'records',
        [
          { $match: { parent: oneOf(queries.map(({ parentId }) => parentId)), ...live } },
          { $group: { _id: '$parent', total: { $sum: 1 } } },
        ],
        { hint: 'parent' },
      );
      const totals = new Map(counts.map(({ _id, total }) => [_id, total]));
      const pages = [];
      for (const { parentId, limit, after } of queries) {
        const [position, seq] = after === undefined ? [-1, 0] : readKey(after);
        const parent = lookup(parentId);
        const total = totals.get(parent) ?? 0;
        const match = {
          parent,
          ...live,
          position: { $gte: position },
          $nor: [{ position, _id: { $lte: seq } }],
        };
        const options = {
          hint: 'parent',
          sort: { position: 1, _id: 1 },
          limit: limit + 1,
        } as const;
        const found = total > 0 ? await find(session, match, options) : [];
        const page = await pageOf(session, found, limit, (each) =>
          writeKey(each.head.position ?? 0, each.seq),
        );
        pages.push({ ...page, total });
      }
      return pages;
    });
  }

  childKeys(parentId: string): Promise<Read.Child[]> {
    return this.connection.read(async (session) => {
      const match = { parent: lookup(parentId), published: true, deleted: false };
      const found = await find(session, match, { hint: 'parent', sort: { position: 1, _id: 1 } });
      return found.map(({ head, seq }) => ({
        id: head.id,
        key: writeKey(head.position ?? 0, seq),
      }));
    });
  }

  prefixes(): Promise<string[]> {
    return this.connection.read((session) => namesOf(session, TERM.format('')));
  }

  async sources(): Promise<PublicSource[]> {
    const sources = await this.connection.read(sourcesInUse);
    return sources.map(publicSourceOf);
  }

  async sourceCounts(): Promise<Map<string, number>> {
    return new Map(
      (await this.connection.read(sourcesInUse)).map(({ name, live }) => [name, live]),
    );
  }

  setValues(): Promise<SetValues> {
    return this.connection.read(async (session) => ({
      languages: await namesOf(session, TERM.language('')),
      baseUrls: await namesOf(session, TERM.url('')),
      partnerSets: await partnerSetsOf(session),
      sources: (await sourcesInUse(session)).map(({ name }) => name),
    }));
  }

  totals(): Promise<Read.Totals> {
    return this.connection.read(async (session) => {
      const [{ total, withoutDeleted } = { total: 0, withoutDeleted: 0 }] = await tallies(
        session,
        TERM.all,
      );
      const publishers = (await tallies(session, TERM.publisher(''))).map(({ name, ...tally }) => ({
        baseUrl: name,
        ...tally,
      }));
      return { total, withoutDeleted, publishers };
    });
  }

  async ping(): Promise<void> {
    await this.connection.read((session) => session.state());
  }

  close(): Promise<void> {
    return this.connection.close();
  }
}
