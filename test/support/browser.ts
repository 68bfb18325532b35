import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';

/** The `chromium` on the PATH. The caller closes it. */
export function launchChromium(args = []) {
  const found = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' });
  return chromium.launch({ executablePath: found.trim(), args });
}

/** Serves `origin` under /catalogue, and nothing else, until the test ends. */
export async function startProxy(origin) {
  const proxy = createServer((asked, answer) => {
    const { url, method, headers } = asked;
    const [prefix] = /^\/catalogue(?:\/|(?=\?|$))/.exec(url) ?? [];
    if (!prefix) return void answer.writeHead(404).end();
    asked.pipe(
      request(`${origin}/${url.slice(prefix.length)}`, { method, headers }, (reply) =>
        reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
      ).on('error', () => answer.destroy()),
    );
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}/catalogue`;
}
