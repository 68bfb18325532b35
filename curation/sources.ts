import { leaseSource } from '../ingest/run/batch-writer.js';
import { SheafError } from '../model/errors.js';
import type { Source } from '../model/source.js';
import type { WriteStore } from '../publishing/write-store.js';
import type { Tables } from '../store/backend.js';

/** The store's sources, by name and by number. */
export class Sources {
  private constructor(private readonly all: Source[]) {}

  static async of(tables: Tables): Promise<Sources> {
    return new Sources(await tables.sources());
  }

  get removed(): Source[] {
    return this.all.filter((source) => source.removed);
  }

  get current(): Source[] {
    return this.all.filter((source) => !source.removed);
  }

  named(name: string): Source {
    const source = this.current.find((each) => each.name === name);
    if (source) return source;
    const names = this.current.map((each) => each.name).join(', ') || 'none';
    throw new SheafError('NOT_FOUND', `there is no source "${name}"; the store has: ${names}`);
  }

  idOf(name: string | undefined): number | undefined {
    return name === undefined ? undefined : this.named(name).id;
  }

  numbered(id: number): Source {
    const source = this.all.find((each) => each.id === id);
    if (!source) throw new Error(`the store has no source number ${id}`);
    return source;
  }
}

/** Works on a source while no run of it can start. */
export async function withLeasedSource<Result>(
  store: WriteStore,
  name: string,
  work: (source: Source) => Promise<Result>,
): Promise<Result> {
  const source = (await Sources.of(store.tables)).named(name);
  const lease = await leaseSource(store, source);
  try {
    return await work(source);
  } finally {
    await lease.release();
  }
}
