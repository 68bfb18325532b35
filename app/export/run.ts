import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { kebabCase } from '../../config/names.js';
import { createContext, type Context as Loaders } from '../../loaders/context.js';
import { SheafError } from '../../model/errors.js';
import type { SearchFilter } from '../../search/query.js';
import { toFilter } from '../../resolvers/filter.js';
import { RecordView } from '../../resolvers/record-view.js';
import { enumName } from '../../schema/enum-members.js';
import type { Context } from '../context.js';
import { withPublicView } from '../public-view.js';
import { publishWhatIsDue } from '../stores.js';
import { factsOf } from './facts.js';
import type { ExportOption } from './options.js';
import { EXPORT_FORMATS } from '../../reports/export/formats.js';

type Options = Context<ExportOption>['options'];

const PAGE_SIZE = 500;
const DELETED = { exclude: 'EXCLUDE', include: 'INCLUDE', only: 'ONLY' } as const;

/** The flags are the API's filter, so the two cannot select differently. */
async function filterOf(options: Options, loaders: Loaders): Promise<SearchFilter> {
  const input = {
    ...options,
    format: options.prefix,
    identifiers: options.identifier.length > 0 ? options.identifier : undefined,
    deleted: DELETED[options.deleted],
    rights: options.rightsUri,
    access: options.access.map(enumName),
  };
  return toFilter(input, loaders).catch((error: unknown) => {
    if (!(error instanceof SheafError) || error.code !== 'BAD_INPUT') throw error;
    const asFlag = (_: string, name: string): string => `--${kebabCase(name)}`;
    throw new SheafError('USAGE', error.message.replace(/`filter\.(\w+)`/g, asFlag));
  });
}

/** A mistyped name would otherwise look like a source with no records. */
async function checkSource(name: string | undefined, { catalogue }: Loaders): Promise<void> {
  const names = (await catalogue.sources()).map((source) => source.name);
  if (name === undefined || names.includes(name)) return;
  const known = names.join(', ') || 'none';
  throw new SheafError('NOT_FOUND', `no source "${name}" has public records; there are: ${known}`);
}

export async function* exportPages(options: Options, loaders: Loaders): AsyncGenerator<string> {
  await checkSource(options.source, loaders);
  const filter = await filterOf(options, loaders);
  const format = EXPORT_FORMATS[options.format];
  let start = format.start;
  let after: string | undefined;
  do {
    const window = { limit: PAGE_SIZE, after, sort: options.sort };
    const { entries, hasMore } = await loaders.search.page(filter, window);
    const records = entries.map(({ record }) => new RecordView(record, loaders.repository));
    yield start + records.map((record) => format.line(factsOf(record, loaders), record)).join('');
    start = '';
    after = hasMore ? entries.at(-1)?.key : undefined;
  } while (after !== undefined);
}

export function exportRecords(context: Context<ExportOption>, output: Writable): Promise<void> {
  const { options, logger } = context;
  const repository = {
    name: '',
    baseUrl: '',
    adminEmails: [],
    protocolVersion: '',
    deletedRecord: options.oaiPmhDeletedRecords,
    namespace: options.oaiPmhNamespaceIdentifier,
  };
  return withPublicView(context, async (view) => {
    await publishWhatIsDue(options.store, logger);
    const loaders = createContext({ ...view, repository, requestId: 'export' });
    try {
      // The next page is read only once the reader has taken this one.
      await pipeline(exportPages(options, loaders), output, { end: false });
    } catch (error) {
      // A reader such as `head` has seen enough.
      if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
    }
  });
}
