// Real MongoDB servers on loopback, for the tests and the benchmark. `mongod` must be on PATH.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, statfsSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MongoClient, type Document } from 'mongodb';

interface Mongod {
  host: string;
  pid: number;
  /** Sends a command to this server's `admin` database, whatever its role. */
  command(command: Document): Promise<Document>;
  stop(): Promise<void>;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

function roomiest(): string {
  const memory = existsSync('/dev/shm') ? statfsSync('/dev/shm') : undefined;
  return memory && memory.bavail * memory.bsize > 4 * 2 ** 30 ? '/dev/shm' : tmpdir();
}

export interface Settings {
  flags?: string[];
  cacheGigabytes?: number;
  /** By default in memory, where the system has such a folder: most of a test is waiting for a disk. */
  within?: string;
  /** Starts a `mongos` router instead, for these config servers. */
  configdb?: string;
  /** A replica set's. */
  name?: string;
  /** What each member of a replica set has in its configuration, such as `arbiterOnly`. */
  roles?: Document[];
}

export async function startMongod({
  flags = [],
  cacheGigabytes = 0.5,
  within = roomiest(),
  configdb,
}: Settings = {}): Promise<Mongod> {
  const [folder, port] = [mkdtempSync(join(within, 'sheaf-mongod-')), await freePort()];
  const log = join(folder, 'log');
  const storage = [
    ...['--dbpath', folder, '--oplogSize', '256'],
    ...['--wiredTigerCacheSizeGB', String(cacheGigabytes)],
    // A busy machine must not turn an ordinary commit into one that takes too long.
    ...['--setParameter', 'transactionLifetimeLimitSeconds=600'],
  ];
  const child = spawn(
    configdb ? 'mongos' : 'mongod',
    [
      ...(configdb ? ['--configdb', configdb] : storage),
      ...['--logpath', log, '--quiet'],
      ...['--bind_ip', '127.0.0.1', '--port', String(port), '--nounixsocket'],
      ...['--setParameter', 'diagnosticDataCollectionEnabled=false', ...flags],
    ],
    { stdio: 'ignore' },
  );
  await once(child, 'spawn').catch((cause: unknown) => {
    rmSync(folder, { recursive: true });
    throw new Error('Cannot start mongod: install MongoDB, and put it on PATH', { cause });
  });
  const ended = once(child, 'close');
  const kill = (): void => {
    child.kill('SIGKILL');
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  process.once('exit', kill);
  const host = `127.0.0.1:${port}`;
  const client = new MongoClient(`mongodb://${host}`, {
    directConnection: true,
    serverSelectionTimeoutMS: 100_000,
  });
  const mongod: Mongod = {
    host,
    pid: child.pid ?? 0,
    command: (command) => client.db('admin').command(command),
    async stop() {
      await client.close();
      process.off('exit', kill);
      kill();
      await ended;
    },
  };
  if (!(await Promise.race([mongod.command({ ping: 1 }), ended.then(() => false)]))) {
    const said = readFileSync(log, 'utf8').slice(-2000);
    await mongod.stop();
    throw new Error(`mongod ended: ${said}`);
  }
  return mongod;
}

interface ReplicaSet {
  members: Mongod[];
  /** `mongodb://` and the hosts, to which a database's name is added. */
  origin: string;
  primary(): Promise<Mongod>;
  stop(): Promise<unknown>;
}

export async function startReplicaSet(size = 1, settings: Settings = {}): Promise<ReplicaSet> {
  const { name = 'rs0', roles = [] } = settings;
  const flags = ['--replSet', name, ...(settings.flags ?? [])];
  const members = await Promise.all(
    Array.from({ length: size }, () => startMongod({ ...settings, flags })),
  );
  async function primary(): Promise<Mongod> {
    for (let attempt = 0; attempt < 1000; attempt++, await sleep(100)) {
      for (const member of members) {
        if ((await member.command({ hello: 1 })).isWritablePrimary) return member;
      }
    }
    throw new Error('The replica set has no primary');
  }
  const hosts = members.map(({ host }) => host);
  await members[0]?.command({
    replSetInitiate: {
      _id: name,
      members: hosts.map((host, _id) => ({ _id, host, ...roles[_id] })),
    },
  });
  await primary();
  const stop = (): Promise<unknown> => Promise.all(members.map((member) => member.stop()));
  return { members, origin: `mongodb://${hosts.join()}`, primary, stop };
}
