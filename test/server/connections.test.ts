import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../server/http/listen.js';
import { createRouter } from '../../server/http/router.js';
import { createLogger } from '../../telemetry/logger.js';
import { rawRequest } from './support.js';

const GET = 'GET / HTTP/1.1\r\nHost: a\r\n';

async function serve(route, limits = {}) {
  const router = createRouter([{ path: '/', route }], createLogger('silent'));
  const listener = await listen({ port: 0, drainMs: 50, ...limits }, router);
  onTestFinished(() => listener.close());
  return listener;
}

test.each([
  ['nothing', ''],
  ['half of its headers', GET],
  ['half of its body', `${GET}Content-Length: 10\r\n\r\nhalf`],
])('a client that sends %s is cut off', async (_, text) => {
  const echo = async (request, response) => response.end((await request.toArray()).join(''));
  const { origin } = await serve(echo, { stallMs: 100 });
  expect(await (await rawRequest(origin, text)).closed).toMatch(/^(HTTP\/1.1 408 |$)/);
});

test('a client that stops reading is cut off, also after a long wait for the store', async () => {
  let closed;
  const whole = new Promise((resolve) => (closed = resolve));
  const { origin } = await serve(
    async (_, response) => {
      await sleep(2200);
      response.write(Buffer.alloc(64 * 2 ** 20));
      await once(response, 'close');
      closed(response.writableEnded);
    },
    { stallMs: 1000 },
  );
  const { socket } = await rawRequest(origin, `${GET}\r\n`);
  socket.pause();
  expect(await whole).toBe(false);
  socket.destroy();
});

test('a client that waits for a slow answer gets it', async () => {
  const slow = async (_, response) => response.end(await sleep(2500, 'late'));
  const { origin } = await serve(slow, { stallMs: 1000 });
  expect(await (await fetch(origin)).text()).toBe('late');
});

test('closing does not wait for ever for a request', async () => {
  let arrived;
  const waiting = new Promise((resolve) => (arrived = resolve));
  const listener = await serve(async () => arrived());
  const { closed } = await rawRequest(listener.origin, `${GET}\r\n`);
  await waiting;
  await listener.close();
  expect(await closed).toBe('');
});

test("a route's fault is a 500 that tells nothing of it", async () => {
  const { origin } = await serve(() => Promise.reject(new Error('private detail')));
  const response = await fetch(origin);
  expect(await response.json()).toEqual({ code: 500, message: 'HTTP 500: Internal Server Error' });
});

test('a fault in the middle of a body breaks the connection', async () => {
  const { origin } = await serve(async (_, response) => {
    response.write('half');
    throw new Error('fault');
  });
  await expect(fetch(origin).then((response) => response.text())).rejects.toThrow();
});

test('a request that names the whole URL finds its route', async () => {
  const { origin } = await serve(async (request, response) => response.end(request.url));
  const text = 'GET http://example.org/?a=1 HTTP/1.0\r\n\r\n';
  expect(await (await rawRequest(origin, text)).closed).toMatch(/\r\n\r\n\/\?a=1$/);
});
