import { unescape } from 'node:querystring';
import { bareIdentifier } from '../../model/repository.js';
import { publicRoot } from '../http/public-root.js';
import { sendError, sendJson } from '../http/send-json.js';
import type { Route, Services } from '../services.js';
import { imagesOf } from './images.js';
import { CONTEXT, manifestOf } from './manifest.js';

export const MANIFEST_PATH = /^\/iiif\/([^/?]+)\/manifest(?:\?|$)/;

export function createIiifRoute({ store, repository }: Services, oaiPath: string): Route {
  return async (request, response, requestId) => {
    // Viewers run on other people's pages.
    response.setHeader('Access-Control-Allow-Origin', '*');
    if (request.method === 'OPTIONS') {
      response.writeHead(204, { 'Access-Control-Allow-Headers': '*' }).end();
      return;
    }
    const id = bareIdentifier(
      unescape(MANIFEST_PATH.exec(request.url ?? '')?.[1] ?? ''),
      repository,
    );
    const [record] = await store.forRequest(requestId).records([id]);
    // One answer for all, so that it tells nothing of a record that is not public.
    if (!record?.body || imagesOf(record.body.content).length === 0) {
      sendError(response, 404, 'no record with open images has this identifier');
      return;
    }
    const base = `${publicRoot(repository.baseUrl, oaiPath)}/iiif/${encodeURIComponent(id)}`;
    const type = `application/ld+json;profile="${CONTEXT}"`;
    sendJson(response, 200, manifestOf({ ...record, body: record.body }, base), type);
  };
}
