import type { IncomingMessage } from 'node:http';
import { createStaticPageRoute } from '../http/static-page.js';
import { EXAMPLES } from './examples.js';

/** The page is one file. This keeps it so, whatever a later GraphiQL would fetch. */
const POLICY = [
  "default-src 'self' data: blob:",
  "script-src 'unsafe-inline' 'unsafe-eval' blob:",
  "style-src 'unsafe-inline'",
].join('; ');

/** GraphiQL shifts a tab when it takes the focus, and the click then ends beside it. */
const STILL_TABS = '<style>.graphiql-tab { transform: none !important; }</style>';

export const wantsGraphiql = ({ method, headers }: IncomingMessage): boolean =>
  (method === 'GET' || method === 'HEAD') && (headers.accept?.includes('text/html') ?? false);

/** Nine megabytes, so it is loaded for the first visitor. It queries the address it was opened at. */
export const graphiqlRoute = createStaticPageRoute(async () => {
  const { renderGraphiQL } = await import('@graphql-yoga/render-graphiql');
  const defaultTabs = EXAMPLES.map((query) => ({ query }));
  // The title stands beside the logo, which would be Yoga's if none were given.
  const html = renderGraphiQL({ title: 'Sheaf GraphiQL', logo: '', defaultTabs });
  return {
    text: html.replace('</head>', `${STILL_TABS}</head>`),
    headers: { 'content-security-policy': POLICY },
  };
});
