import { unescape } from 'node:querystring';
import { once } from '../../loaders/once.js';
import { createRecordLoaders } from '../../loaders/records.js';
import { bareIdentifier } from '../../model/repository.js';
import { bundled, consoleHeaders } from '../console/page.js';
import { publicRoot } from '../http/public-root.js';
import type { Route, Services } from '../services.js';
import { noticeHtml, recordHtml } from './record-html.js';
import { sendText } from '../http/send-text.js';

export const RECORD_PATH = /^\/records\/([^/?]+)(?:\?|$)/;

export const recordPage = (root: string, id: string): string =>
  `${root}/records/${encodeURIComponent(id)}`;

export function createRecordRoute({ store, repository }: Services, oaiPath: string): Route {
  const frame = once(async () => {
    const style = await bundled('main.css');
    const type = { 'content-type': 'text/html; charset=utf-8' };
    return { style, headers: { ...consoleHeaders(style, "'self'", "'self'"), ...type } };
  });
  return async (request, response, requestId) => {
    const { style, headers } = await frame();
    const send = (status: number, html: string): Promise<void> =>
      sendText(request, response, status, html, headers);
    const id = bareIdentifier(unescape(RECORD_PATH.exec(request.url ?? '')?.[1] ?? ''), repository);
    const record = await createRecordLoaders(store.forRequest(requestId), repository).byId(id);
    // One answer for what is unknown and what was never public, so that it tells nothing of either.
    if (!record) return send(404, noticeHtml('There is no such record', style));
    const { body, deleted } = record;
    if (!body || deleted) return send(410, noticeHtml('This record is no longer here', style));
    const root = publicRoot(repository.baseUrl, oaiPath);
    return send(
      200,
      recordHtml({ ...record, body }, (each) => recordPage(root, each), style),
    );
  };
}
