// A private certificate authority, TLS in front of a partner, and a forward proxy. All on loopback.
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { generate } from 'selfsigned';
import { onTestFinished } from 'vitest';

// The machine's own proxy must not get the requests of these tests.
for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) delete process.env[name];

const KEY = { keyType: 'ec', algorithm: 'sha256' };

export const authority = await generate([{ name: 'commonName', value: 'Test authority' }], {
  ...KEY,
  extensions: [{ name: 'basicConstraints', cA: true }],
});

const certificate = await generate([{ name: 'commonName', value: 'partner.test' }], {
  ...KEY,
  ca: { key: authority.private, cert: authority.cert },
  extensions: [
    {
      name: 'subjectAltName',
      altNames: [
        { type: 2, value: 'partner.test' },
        { type: 7, ip: '127.0.0.1' },
      ],
    },
  ],
});

async function listen(server) {
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.address().port;
}

/** Serves a partner over TLS too, as `partner.test` and `127.0.0.1`. */
export async function secure(partner) {
  const keys = { key: certificate.private, cert: certificate.cert };
  const server = createTlsServer(keys, (request, response) => partner.handle(request, response));
  const front = { url: '', connections: 0 };
  server.on('connection', () => front.connections++);
  front.url = `https://127.0.0.1:${await listen(server)}/oai`;
  return front;
}

/**
 * `routes` maps each origin that it knows, such as `http://partner.test`, to a server of the test.
 * It looks up no name. `refusal` is a status to answer with instead, or `stall`.
 */
export async function startProxy(routes) {
  const proxy = { url: '', requests: [], refusal: undefined };
  const portFor = ({ method, url, headers }, origin) => {
    proxy.requests.push({ line: `${method} ${url}`, headers });
    return proxy.refusal ? undefined : routes[origin] && Number(new URL(routes[origin].url).port);
  };
  const server = createServer((request, response) => {
    const { origin } = new URL(request.url);
    const port = portFor(request, origin);
    if (proxy.refusal === 'stall') return;
    if (!port) return void response.writeHead(proxy.refusal ?? 502).end();
    const options = { host: '127.0.0.1', port, path: request.url.slice(origin.length) };
    forward({ ...options, headers: request.headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    ).end();
  });
  server.on('connect', (request, near) => {
    const port = portFor(request, new URL(`https://${request.url}`).origin);
    near.on('error', () => undefined);
    if (proxy.refusal === 'stall') return;
    if (!port) return void near.end(`HTTP/1.1 ${proxy.refusal ?? 502} No\r\n\r\n`);
    const far = connect(port, '127.0.0.1', () => near.write('HTTP/1.1 200 OK\r\n\r\n'));
    near
      .pipe(far)
      .on('error', () => near.destroy())
      .pipe(near);
  });
  proxy.url = `http://127.0.0.1:${await listen(server)}`;
  return proxy;
}
