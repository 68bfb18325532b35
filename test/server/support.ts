import { once } from 'node:events';
import { connect } from 'node:net';
import { callSheaf } from '../support/call-sheaf.js';
import { ROOT, tempFolder } from '../support/sheaf.js';

const EXAMPLES = `${ROOT}/examples/collection`;

export async function importExample(cwd, name) {
  const { status, stderr } = await callSheaf(
    [
      'import',
      `${EXAMPLES}/${name}`,
      '--source',
      name,
      '--base-url',
      `https://${name}.example.org/oai`,
    ],
    { cwd },
  );
  if (status !== 0) throw new Error(stderr);
}

/** A folder whose `sheaf.db` holds the three example studies. */
export async function folderWithStore() {
  const cwd = tempFolder();
  await importExample(cwd, 'data-archive');
  return cwd;
}

/** A raw connection that has sent `text`. `closed` gives all that came back. */
export async function rawRequest(url, text) {
  const socket = connect(new URL(url).port, '127.0.0.1').on('error', () => undefined);
  await once(socket, 'connect');
  let received = '';
  socket.on('data', (chunk) => (received += chunk)).write(text);
  const closed = new Promise((resolve) => socket.on('close', () => resolve(received)));
  return { socket, closed };
}

export const scrape = async (url, accept = '*/*') =>
  (await fetch(`${url}/metrics`, { headers: { accept } })).text();

export const PATIENT = { timeout: 60_000, interval: 100 };
