import { node, writeDocument, type DocumentElement, type Stylesheet } from '../xml/document.js';
import { readArguments, readVerb } from './arguments.js';
import { earlier, formatTime } from './dates.js';
import { envelope, type Heading } from './envelope.js';
import { ProtocolError } from './errors.js';
import type { Execute } from './execute.js';
import { ClockDocument } from './operations.generated.js';
import { readToken } from './token.js';
import type { Settings } from './verb.js';
import { VERBS } from './verbs/index.js';

interface OaiRequest extends Settings {
  query: URLSearchParams;
  /** What the `request` element shows. */
  url: string;
  stylesheets: Stylesheet[];
  execute: Execute;
}

export interface OaiResponse {
  xml: Buffer;
  /** Absent when the response is a protocol error. */
  answered?: { verb: string; metadataPrefix?: string };
}

/** One OAI-PMH request to its response. It rejects only when the data cannot be had. */
export async function respond(request: OaiRequest): Promise<OaiResponse> {
  const { query, url, stylesheets, execute, listSizes, compressions } = request;
  const heading: Heading = { responseDate: formatTime(new Date()), url };
  const write = (body: DocumentElement): Buffer =>
    writeDocument(envelope(heading, body), stylesheets);
  try {
    const verb = readVerb(query, VERBS);
    const given = readArguments(query, verb);
    heading.echo = { verb: verb.name, ...given };

    // Before the query, and for `noRecordsMatch` too: it is the harvester's next `from`.
    const { responseDate, now } = (await execute(ClockDocument, {})).harvestClock;
    heading.responseDate = responseDate;
    const token = given.resumptionToken;
    const resumed = token === undefined ? undefined : readToken(token, verb.name);
    // What changes during a list is left out of it, so no page may claim to be newer than the first.
    if (resumed) heading.responseDate = earlier(responseDate, resumed.responseDate);

    const content = await verb.answer({
      verb: verb.name,
      given,
      resumed,
      responseDate,
      now,
      execute,
      listSizes,
      compressions,
    });
    const metadataPrefix = resumed?.prefix ?? given.metadataPrefix;
    return { xml: write(node(verb.name, content)), answered: { verb: verb.name, metadataPrefix } };
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    return { xml: write(node('error', [error.message], { code: error.code })) };
  }
}
