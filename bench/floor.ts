import Sqlite from 'better-sqlite3';
import { fromRoot, start, type Service } from './processes.js';

/** Writes a database for the floor: whole `record` elements, under the keys 1, 2, 3 and so on. */
export async function fillFloor(
  path: string,
  records: Iterable<string> | AsyncIterable<string>,
): Promise<string> {
  const database = new Sqlite(path);
  database.exec(`PRAGMA page_size = 16384; PRAGMA journal_mode = WAL;
    CREATE TABLE records (key INTEGER PRIMARY KEY, xml BLOB); BEGIN`);
  const insert = database.prepare('INSERT INTO records (xml) VALUES (?)');
  for await (const record of records) insert.run(Buffer.from(record));
  database.exec('COMMIT').close();
  return path;
}

export const startFloor = (database: string): Promise<Service> =>
  start([fromRoot('bench/opponents/floor.js'), database]);
