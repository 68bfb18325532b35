import { deepStrictEqual } from 'node:assert';
import { dublinCoreStore } from './fixtures.js';
import { expectCount, shown, sideBySide, type Benchmark, type Figure } from './frame.js';
import { serve, sheaf, using, type Service } from './processes.js';
import { FACETS, HITS, PlainSql, VALUES, type Results } from './search-baseline.js';

/** The size for which the target is stated. In a small store the request itself is most of the cost. */
const FULL_SIZE = 500_000;
const SHARES = [0.01, 0.1, 0.5];
/** The kernel counts a process's time in steps of 10 ms, so each figure is taken over many. */
const CPU_SECONDS = 2;
/** V8 is still compiling the request's path for the first several hundred. */
const WARM_UP = 1000;

const QUERY = `query ($text: String) {
  records(first: ${HITS}, filter: { text: $text }) {
    totalCount
    nodes { identifier title }
    ${FACETS.map((name) => `${name}: facet(by: ${name.toUpperCase()}, first: ${VALUES}) { values { value count } }`).join('\n')}
  }
}`;

type Page = { totalCount: number; nodes: { identifier: string }[] } & Record<
  (typeof FACETS)[number],
  { values: { value: string; count: number }[] }
>;

async function ask(server: Service, text: string, retries = 0): Promise<Results> {
  const response = await fetch(new URL('/graphql', server.url), {
    method: 'POST',
    // The baseline blocks this process for longer than the server keeps an idle connection.
    headers: { 'content-type': 'application/json', connection: 'close' },
    body: JSON.stringify({ query: QUERY, variables: { text } }),
  });
  const answer = (await response.json()) as { data?: { records: Page } };
  // A slow machine can need longer than one request to read the facets in.
  if (!answer.data && retries > 0) return ask(server, text, retries - 1);
  if (!answer.data) throw new Error(`The search failed: ${JSON.stringify(answer)}`);
  const { records } = answer.data;
  return {
    ids: records.nodes.map(({ identifier }) => identifier),
    total: records.totalCount,
    facets: FACETS.map((name) => records[name].values.map(({ value, count }) => [value, count])),
  };
}

function ownCpu(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function millisecondsEach(cpu: () => number, work: () => unknown): Promise<number> {
  const start = cpu();
  let times = 0;
  for (; cpu() - start < CPU_SECONDS; times++) await work();
  return (1000 * (cpu() - start)) / times;
}

/** A search with its total and three facets, through GraphQL over HTTP, against plain SQL. */
export const search: Benchmark = async (settings) => {
  const count = settings.size('search', { quick: 50_000, full: FULL_SIZE });
  const store = await dublinCoreStore(settings, count);
  const sql = new PlainSql(store);
  const words = SHARES.map((share) => sql.wordIn(share * count));
  const figures: Figure[] = [];
  await using(serve('--store', store), async (server) => {
    const before = server.cpu();
    await ask(server, words[0] ?? '', 3);
    const first = server.cpu() - before;
    const rare = sql.wordIn(count / 200);
    for (let round = 0; round < WARM_UP; round++) await ask(server, rare);
    for (const word of words) {
      const expected = sql.search(word, 'same');
      deepStrictEqual(await ask(server, word), expected);
      const { ours, same, bm25 } = await sideBySide(settings.rounds, {
        ours: () => millisecondsEach(server.cpu, () => ask(server, word)),
        same: () => millisecondsEach(ownCpu, () => sql.search(word, 'same')),
        bm25: () => millisecondsEach(ownCpu, () => sql.search(word, 'bm25')),
      });
      figures.push({
        work: `Search for a word in ${shown((100 * expected.total) / count)}% of records, against plain SQL`,
        value: Math.min(same, bm25) / ours,
        better: 'higher',
        must: count >= FULL_SIZE ? 3 : undefined,
        detail: `${shown(count)} records; CPU ms: ours ${shown(ours)}, SQL ${shown(same)} in our order and ${shown(bm25)} by BM25`,
      });
    }
    const detail = `${shown(count)} records; the server's peak was ${shown(server.peak())} MB`;
    figures.push({ work: 'The first search after a start', value: first, unit: 'CPU s', detail });
  }).finally(() => sql.close());
  return figures;
};

export const exportMemory: Benchmark = async (settings) => {
  const largest = settings.size('export', { quick: 50_000, full: FULL_SIZE });
  const figures: Figure[] = [];
  for (const count of [Math.ceil(largest / 10), largest]) {
    const { lines, cpu, peak } = await sheaf(
      'export',
      '--store',
      await dublinCoreStore(settings, count),
    );
    expectCount('Lines of CSV', lines, count + 1);
    const detail = `${shown(count / cpu)} records per CPU second`;
    figures.push({
      work: `Peak memory of exporting ${shown(count)} records`,
      value: peak,
      unit: 'MB',
      detail,
    });
  }
  return figures;
};
