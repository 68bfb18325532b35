import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { Registry } from 'prom-client';
import { expect, it, onTestFinished } from 'vitest';
import { internalSchema } from '../../server/graphql/schemas.js';
import { createOaiRoute } from '../../server/oai/route.js';
import { openSets } from '../../sets/open-sets.js';
import { openDocStore } from '../../store/docstore/store.js';
import { createLogger } from '../../telemetry/logger.js';
import { generateStudies, startDocStore } from '../support/docstore.js';

it('lets go of a page that a harvester has stopped reading', async () => {
  // More than the kernel's buffers take.
  const abstracts = [{ abstract: 'x'.repeat(2 ** 20), language: 'en' }];
  const standIn = await startDocStore({
    studies: generateStudies(24).map((study) => ({ ...study, abstracts })),
  });
  const logger = createLogger('silent');
  const store = openDocStore({ url: standIn.url });
  const route = createOaiRoute(
    {
      store,
      logger,
      sets: await openSets({ logger }),
      registry: new Registry(),
      repository: { baseUrl: 'https://example.org/oai', deletedRecord: 'transient' },
    },
    { schema: internalSchema(), listSizes: { default: 24 }, stallMs: 200 },
  );
  const server = createServer((request, response) => route(request, response, 'id'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => Promise.all([server.close(), store.close(), standIn.stop()]));

  const closed = once(server, 'connection').then(([socket]) => once(socket, 'close'));
  const url = `http://127.0.0.1:${server.address().port}/?verb=ListRecords&metadataPrefix=oai_dc`;
  const [unread] = await once(get(url), 'response');
  expect(unread.statusCode).toBe(200);
  await closed;
  await expect(buffer(unread)).rejects.toThrow('aborted');
});
