import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import {
  Binary,
  type AnyBulkWriteOperation,
  type ClientSession,
  type Collection,
  type Db,
  type Document,
  type FindOptions,
  type Timestamp,
} from 'mongodb';
import { asBuffer } from '../encode-record.js';
import { firstBatchOf } from './flat-documents.js';
import type { ContentRow, Documents, Row, Rows, State } from './schema.js';

/** A document holds 16 MiB, and a record's also has what it is searched by. */
const PIECE_BYTES = 1024 * 1024;
/** A reply is bounded by its size anyway. The default first batch of 101 costs a round trip. */
const BATCH_SIZE = 100_000;

/** Fields that it does not name are kept, and those that are undefined are removed. */
export type Changes<Stored> = Partial<Stored> & Row<string | number>;

export type Put<Stored> =
  { row: Stored; mode: 'insert' | 'replace' } | { row: Changes<Stored>; mode: 'merge' };

/** As the server's `find` command takes it. */
interface Query {
  filter: Document;
  projection?: Document;
  sort: Document;
  hint?: string;
  limit?: number;
}

const CONTENT_FIELDS = ['_id', 'data', 'idsAt', 'bodyAt', 'header'] as const;

interface StoredRow {
  _id: string | number;
  data: unknown;
}

function operationFor(row: Document, mode: Put<Document>['mode']): AnyBulkWriteOperation {
  if (mode === 'insert') return { insertOne: { document: row } };
  const { _id, ...fields } = row;
  const filter: Document = { _id: _id as unknown };
  if (mode === 'replace') return { replaceOne: { filter, replacement: fields, upsert: true } };
  const absent = Object.keys(fields).filter((name) => fields[name] === undefined);
  const $unset = Object.fromEntries(absent.map((name) => [name, true as const]));
  return { updateOne: { filter, update: { $set: fields, $unset } } };
}

/**
 * One state of the store: a snapshot or a transaction. It does one thing at a time. Large `data`
 * is cut into pieces here and put together here, and its document holds their number instead.
 */
export class Session {
  /** While this is false, replacing or removing a document takes one request less. */
  mayHavePieces = true;

  constructor(
    private readonly db: Db,
    readonly session: ClientSession,
  ) {}

  /** Of a snapshot that has been read from. The driver keeps it, but leaves it out of its types. */
  get time(): Timestamp | undefined {
    return (this.session as { snapshotTime?: Timestamp }).snapshotTime;
  }

  collection(name: keyof Documents): Collection {
    return this.db.collection(name);
  }

  async state(): Promise<State> {
    const [state] = await this.fields<State>('state', {});
    if (!state) throw new Error('the store has lost its state');
    return state;
  }

  /** Documents as they are stored. An undefined condition is no condition. */
  fields<Found extends Document>(
    name: keyof Documents,
    filter: Document,
    options: FindOptions = {},
  ): Promise<Found[]> {
    const all = { batchSize: BATCH_SIZE, ...options, session: this.session };
    return this.collection(name).find<Found>(filter, all).toArray();
  }

  aggregate<Found extends Document>(
    name: keyof Documents,
    stages: Document[],
    options: Pick<FindOptions, 'hint' | 'maxTimeMS'> = {},
  ): Promise<Found[]> {
    const all = { batchSize: BATCH_SIZE, allowDiskUse: true, ...options, session: this.session };
    return this.collection(name).aggregate<Found>(stages, all).toArray();
  }

  count(
    name: keyof Documents,
    filter: Document,
    options: Pick<FindOptions, 'hint' | 'maxTimeMS'> = {},
  ): Promise<number> {
    return this.collection(name).countDocuments(filter, { ...options, session: this.session });
  }

  /** Documents with their `data` whole. */
  async rows<Name extends keyof Rows>(
    name: Name,
    filter: Document,
    options?: FindOptions,
  ): Promise<Rows[Name][]> {
    return this.whole(name, await this.fields<StoredRow>(name, filter, options));
  }

  /**
   * Those of a query's documents that fit in one reply, with these flat fields. The driver reads
   * the reply to a bare command in half the time that it takes over a cursor.
   */
  async firstBatch<Found extends Document>(
    name: keyof Documents,
    query: Query,
    fields: readonly (keyof Found & string)[],
  ): Promise<Found[]> {
    const command = {
      find: name,
      ...query,
      batchSize: query.limit ?? BATCH_SIZE,
      singleBatch: true,
    };
    const options = { session: this.session, ignoreUndefined: true, raw: true };
    const { cursor } = (await this.db.command(command, options)) as { cursor: Buffer };
    return firstBatchOf(cursor, fields) as Found[];
  }

  /** Contents in the order of `_id`, with their `data` whole, but only as many as fit in one reply. */
  async firstContents(_id: Document, projection?: Document): Promise<ContentRow[]> {
    const query = { filter: { _id }, projection, sort: { _id: 1 } };
    return this.whole(
      'contents',
      await this.firstBatch<ContentRow>('contents', query, CONTENT_FIELDS),
    );
  }

  private async whole<Name extends keyof Rows>(
    name: Name,
    found: StoredRow[],
  ): Promise<Rows[Name][]> {
    for (const row of found) {
      if (row.data instanceof Binary) row.data = asBuffer(row.data.buffer);
      if (typeof row.data !== 'number') continue;
      const pieces = await this.fields<{ at: number; bytes: Binary }>('pieces', {
        owner: `${name} ${row._id}`,
      });
      const ordered = pieces.sort((a, b) => a.at - b.at).map(({ bytes }) => asBuffer(bytes.buffer));
      row.data = await promisify(gunzip)(Buffer.concat(ordered));
    }
    return found as Rows[Name][];
  }

  async write(name: keyof Documents, operations: AnyBulkWriteOperation[]): Promise<void> {
    if (operations.length === 0) return;
    await this.collection(name).bulkWrite(operations, { session: this.session, ordered: false });
  }

  async insert(name: keyof Documents, documents: Document[]): Promise<void> {
    if (documents.length === 0) return;
    await this.collection(name).insertMany(documents, { session: this.session, ordered: false });
  }

  /** At most one for each document. */
  async put<Name extends keyof Rows>(name: Name, puts: Put<Rows[Name]>[]): Promise<void> {
    const replaced = puts.filter(({ mode }) => mode !== 'insert').map(({ row }) => row._id);
    await this.removePieces(name, replaced);
    const operations: AnyBulkWriteOperation[] = [];
    for (const { row, mode } of puts) {
      const isLarge = Buffer.byteLength(row.data) > PIECE_BYTES;
      const fitting = isLarge ? { ...row, data: await this.putPieces(name, row) } : row;
      operations.push(operationFor(fitting, mode));
    }
    await this.write(name, operations);
  }

  async remove(name: keyof Rows, ids: readonly (string | number)[]): Promise<void> {
    await this.removePieces(name, ids);
    await this.removeWhere(name, '_id', ids);
  }

  async removeWhere(
    name: keyof Documents,
    field: string,
    values: readonly unknown[],
  ): Promise<void> {
    if (values.length === 0) return;
    await this.collection(name).deleteMany({ [field]: { $in: values } }, { session: this.session });
  }

  private async removePieces(name: keyof Rows, ids: readonly (string | number)[]): Promise<void> {
    if (!this.mayHavePieces) return;
    const owners = ids.map((id) => `${name} ${id}`);
    await this.removeWhere('pieces', 'owner', owners);
  }

  private async putPieces(name: keyof Rows, { _id, data }: Row<string | number>): Promise<number> {
    const owner = `${name} ${_id}`;
    // A transaction must fit in a small part of the server's cache, which holds it uncompressed.
    const bytes = await promisify(gzip)(data, { level: 1 });
    const pieces = Array.from({ length: Math.ceil(bytes.length / PIECE_BYTES) }, (_, at) => ({
      _id: `${owner} ${at}`,
      owner,
      at,
      bytes: bytes.subarray(at * PIECE_BYTES, (at + 1) * PIECE_BYTES),
    }));
    this.mayHavePieces = true;
    await this.insert('pieces', pieces);
    return pieces.length;
  }
}

export type Read = <Result>(work: (session: Session) => Promise<Result>) => Promise<Result>;
