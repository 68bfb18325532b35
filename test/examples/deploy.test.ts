import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { response, titled } from '../support/records.js';
import { graphql, oai, ROOT, runSheaf, startSheaf, tempFolder } from '../support/sheaf.js';

const example = (name) => join(ROOT, 'examples/deploy', name);
const textOf = (name) => readFileSync(example(name), 'utf8');

function check(tool, ...args) {
  const { error, status, stdout, stderr } = spawnSync(tool, args, { encoding: 'utf8' });
  expect(error).toBeUndefined();
  expect(status, stdout + stderr).toBe(0);
  return stdout + stderr;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

describe('the deployment examples', () => {
  let server;

  beforeAll(async () => {
    const cwd = tempFolder({ 'a.xml': response([titled('a', 'A')]) });
    await runSheaf(['import', 'a.xml', '--source', 's'], { cwd });
    const flags = textOf('nginx.conf')
      .match(/^# +--.*/gm)
      .flatMap((line) => line.slice(1).trim().split(' '));
    server = await startSheaf(flags, { cwd });
  });

  it('have a unit that systemd accepts', () => {
    expect(check('systemd-analyze', 'verify', example('sheaf.service'))).not.toContain(
      'sheaf.service',
    );
  });

  it('have a proxy configuration that serves every public route under its prefix', async () => {
    const port = await freePort();
    const site = textOf('nginx.conf')
      .replace('127.0.0.1:6003', new URL(server.url).host)
      .replace('listen 80', `listen 127.0.0.1:${port}`);
    const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
      (name) => `${name}_temp_path ${name};`,
    );
    const folder = tempFolder({
      'nginx.conf': `daemon off; master_process off; pid pid; events {} http { access_log off; ${paths.join(' ')}\n${site} }`,
    });
    const env = { PATH: `${process.env.PATH}:/usr/sbin` };
    const nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { env });
    onTestFinished(() => void nginx.kill());
    const origin = `http://127.0.0.1:${port}`;
    await vi.waitFor(() => fetch(origin), { timeout: 30_000 });

    const identify = await oai(`${origin}/sheaf/v0/oai`, { verb: 'Identify' });
    expect(identify).toContain('<baseURL>https://archive.example.org/sheaf/v0/oai</baseURL>');
    expect((await fetch(origin + /type="text\/xsl" href="(.*?)"/.exec(identify)[1])).status).toBe(
      200,
    );
    expect(
      (await graphql(`${origin}/sheaf/graphql`, '{ records { totalCount } }')).data.records
        .totalCount,
    ).toBe(1);
    expect((await fetch(`${origin}/sheaf/metrics`)).status).toBe(404);
  });

  it('have alert rules and dashboard queries that Prometheus accepts, over metrics that exist', async () => {
    const queries = JSON.parse(textOf('grafana-dashboard.json')).panels.flatMap(({ targets }) =>
      targets.map(({ expr }) => expr),
    );
    const rules = queries.map((expr, at) => ({ record: `panel${at}`, expr }));
    const folder = tempFolder({
      'panels.yaml': stringify({ groups: [{ name: 'panels', rules }] }),
    });
    check('promtool', 'check', 'rules', example('alerts.yaml'), join(folder, 'panels.yaml'));

    await server.oai({ verb: 'Identify' });
    await server.graphql('{ records { totalCount } }');
    const served = (await (await fetch(`${server.url}/metrics`)).text()).match(/^\w+/gm);
    const alerts = parse(textOf('alerts.yaml')).groups[0].rules.map(({ expr }) => expr);
    const used = [...queries, ...alerts].join(' ').match(/\b[a-z]+_\w+/g);
    expect(used.length).toBeGreaterThan(10);
    expect(used.filter((name) => !served.includes(name))).toEqual([]);
  });
});
