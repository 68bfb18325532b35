import { importFiles } from '../../ingest/files/import.js';
import { listFiles } from '../../ingest/files/inputs.js';
import { openSource } from '../../ingest/run/batch-writer.js';
import { openWriteStore } from '../../publishing/open.js';
import { dc, record, response } from '../support/records.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { callSheaf } from '../support/call-sheaf.js';
import { tempFolder } from '../support/sheaf.js';
import { artefact, PROSE } from './support.js';

export const unlicensed = (id, wording = PROSE) => record(id, artefact(id, wording));

export const untitled = (id, datestamp?) => record(id, dc({ subject: 'Harbours' }), { datestamp });

/** A served store into which partners send records while a curator works. Each test takes a source. */
export async function busyStore({ location }, token) {
  const place = await location();
  const writer = await openWriteStore(place, { create: true });
  const server = await hostSheaf(['--store', place], { env: { SHEAF_ADMIN_TOKEN: token } });
  const ask = (query, variables?) =>
    server.graphql(query, variables, { authorization: `Bearer ${token}` });
  return {
    url: server.url,
    writer,
    ask,
    run: (...args) => callSheaf([...args, '--store', place]),
    close: () => Promise.all([server.stop(), writer.close()]),

    async send(source, records) {
      const xml = response(records, { url: `https://${source}.example.org/oai` });
      const files = await listFiles([tempFolder({ 'input.xml': xml })]);
      return importFiles(await openSource(writer, source, { flags: {} }, 'import'), files, {});
    },

    /** The title that the public sees, `deleted`, or undefined when it sees nothing. */
    async published(source, id) {
      const { data } = await server.graphql(
        `{ recordBySource(sourceName: "${source}", sourceIdentifier: "${id}") { deleted title } }`,
      );
      return data.recordBySource?.deleted ? 'deleted' : data.recordBySource?.title;
    },

    /** The partner's identifiers of the entries that are open. */
    async waiting(source) {
      const { data } = await ask(
        `{ admin { quarantine(filter: { source: "${source}" }) { nodes { identifier } } } }`,
      );
      return data.admin.quarantine.nodes.map(({ identifier }) => identifier).sort();
    },
  };
}
